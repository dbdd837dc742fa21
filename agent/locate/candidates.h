// The elements anywhere in a tab that a role and a name could mean, with the words around each that may tell them
// apart.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cdp/geometry.h"
#include "vision/element.h"

namespace browser_agent {

// A run of text in a table's row.
struct CellText {
    std::string column;  // Its header, or else "column 2".
    std::string text;
};

struct Candidate {
    Element element;
    std::string name;
    std::vector<std::string> row;         // The runs of text in its row or card.
    std::vector<CellText> cells;          // The same, if that is a table's.
    std::vector<std::string> lead;        // Those before it, if the row is one of a list.
    std::vector<std::string> section;     // Headings and labels that it stands under, the nearest first.
    std::vector<std::string> attributes;  // "name=q"
    std::string dialog;                   // The title of the one that it is in.
    std::string link;                     // Where it leads, or what it sends.
    bool is_in_list = false;
    bool is_among_peers = false;  // It is one choice of several, though they may have other names.
};

struct Candidates {
    std::vector<Candidate> named;
    std::vector<std::string> other_names;  // Of the other elements of that role.
};

using TextTest = std::function<bool(const std::string&)>;

inline constexpr std::string_view any_control;

// Everything visible that has the role and such a name, in the documents that have such a frame label.
[[nodiscard]] Candidates list_candidates(const std::shared_ptr<Page>& tab, std::string_view role,
                                         const TextTest& is_name, const TextTest& is_frame, const Progress& progress);

// The titles of the frames around a document, the outermost first. Empty for the page itself.
[[nodiscard]] std::string frame_label(const World& world, const Progress& progress);

// What an element is, as list_candidates would list it.
struct ElementIdentity {
    Element element;  // Where boxes wrap the same text, the innermost.
    std::string role;
    std::string name;
    bool is_whole = false;    // It does not matter where on it a click lands.
    bool is_private = false;  // It takes a password, a one-time code or card details.
    std::optional<bool> checked;
    ViewRect box;
};

[[nodiscard]] ElementIdentity identify(const Element& element, const Progress& progress);

}  // namespace browser_agent
