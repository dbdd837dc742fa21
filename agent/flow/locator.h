// From an element to a description of it, and from that to the one element that it fits.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/flow/flow.h"
#include "agent/flow/templater.h"
#include "agent/locate/candidates.h"

namespace browser_agent {

// An element among the others of its name, just before an action on it.
struct ElementSnapshot {
    ElementIdentity identity;
    std::string frame;
    Candidates candidates;
    std::optional<Spot> spot;

    [[nodiscard]] const Candidate& own() const;
};

// `point` is where the action goes, if it names one. Nothing for an element that could not be looked up again.
[[nodiscard]] std::optional<ElementSnapshot> snapshot_element(const Element& element,
                                                              const std::optional<ViewPoint>& point,
                                                              const Progress& progress);

// Given a text of the page and its pattern, whether the values in it were there whatever the variables.
using Coincidence = std::function<bool(const std::string& text, const std::string& pattern)>;

// Says as little as tells it from the others of its name, and all that ties it to a variable or a row.
// Nothing if nothing tells them apart.
[[nodiscard]] std::optional<Locator> describe(const ElementSnapshot& snapshot, const Templater& templater,
                                              const Coincidence& is_coincidence);

// Throws NotFound or NotUnique.
[[nodiscard]] Element locate(const Locator& locator, const Variables& variables, const std::shared_ptr<Page>& tab,
                             const Progress& progress);

// 'button "Add" by "Tea"'
[[nodiscard]] std::string locator_words(const Locator& locator, const Variables& variables);
[[nodiscard]] std::vector<std::string> variables_in(const Locator& locator);

}  // namespace browser_agent
