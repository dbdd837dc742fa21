#include "vision/page_script.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view page_js;
}  // namespace embedded

namespace {

constexpr std::string_view script_name = "page";
constexpr int deepest_closed_root = 8;
constexpr std::size_t unsafe_characters_at_a_cut = 160;

// Returns whether any was new.
bool add_closed_roots(const World& world, const std::vector<Node>& nodes, const Progress& progress) {
    bool found = false;
    for (const Node& node : nodes) {
        if (!node.closed_root) continue;
        found = world.call_with_node("addClosedRoot", *node.closed_root, progress) == true || found;
    }
    return found;
}

// Calls the function again for as long as the nodes that it returns turn out to have closed roots.
std::vector<Node> nodes_with_roots_revealed(const World& world, std::string_view function,
                                            const World::Arguments& arguments, const Progress& progress) {
    for (int depth = 1;; ++depth) {
        auto nodes = world.call_for_nodes(function, arguments, progress);
        if (!add_closed_roots(world, nodes, progress) || depth == deepest_closed_root) return nodes;
    }
}

}  // namespace

World page_world(const std::shared_ptr<Page>& tab, const Frame& frame, const Progress& progress) {
    return {tab, frame, {script_name, embedded::page_js}, progress};
}

void for_each_document(const std::shared_ptr<Page>& tab, const Progress& progress,
                       const std::function<bool(const World&)>& visit) {
    for (const Frame& frame : tab->frames()) {
        try {
            if (visit(page_world(tab, frame, progress))) return;
        } catch (const Error& error) {
            if (frame.parent_id.empty()) throw;
            rethrow_if_fatal(error, progress);
        }
    }
}

Json page_box(const FrameRect& rect) {
    return {{"left", rect.left}, {"top", rect.top}, {"right", rect.right}, {"bottom", rect.bottom}};
}

Json survey(const World& world, const FrameRect& visible, const Progress& progress) {
    Json ids = Json::array();
    for (const Node& node : nodes_with_roots_revealed(world, "survey", {page_box(visible)}, progress))
        ids.push_back(node.id);
    return ids;
}

void reveal_closed_roots(const World& world, const Progress& progress) {
    nodes_with_roots_revealed(world, "surveyHosts", {}, progress);
}

void reveal_closed_roots(const World& world, const FrameRect& visible, const Progress& progress) {
    nodes_with_roots_revealed(world, "hostsInView", {page_box(visible)}, progress);
}

void reveal_likely_closed_roots(const World& world, const Progress& progress) {
    nodes_with_roots_revealed(world, "likelyHostsInView", {}, progress);
}

bool reveal_closed_roots_of(const World& world, std::string_view hosts, const Progress& progress) {
    return add_closed_roots(world, world.call_for_nodes(hosts, {}, progress), progress);
}

std::string with_marks_drawn(std::string_view text) {
    const std::map<std::string_view, std::string_view> marks{{"\u2061", "#"}, {"\u2062", "-"}, {"\u2063", "|"}};
    std::vector<std::string_view> drawn;
    std::size_t to_skip = 0;
    for (const auto character : characters(text)) {
        const bool is_cut_before = character == "\u2060";
        if (is_cut_before || character == "\u2064") {
            // What stands next to a cut may be a part of a secret, which the redactor could not know.
            if (is_cut_before) to_skip = unsafe_characters_at_a_cut;
            if (!is_cut_before) drawn.resize(drawn.size() - std::min(drawn.size(), unsafe_characters_at_a_cut));
            drawn.emplace_back("…");
        } else if (to_skip > 0) {
            --to_skip;
        } else {
            drawn.push_back(marks.contains(character) ? marks.at(character) : character);
        }
    }
    return fmt::to_string(fmt::join(drawn, ""));
}

}  // namespace browser_agent
