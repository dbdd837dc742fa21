#include "vision/text_search.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/strict_json.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr std::size_t context_bytes = 50;

std::string_view suffix_of(std::string_view text, std::size_t bytes) {
    return text.substr(prefix_of(text, text.size() - std::min(bytes, text.size())).size());
}

bool is_in_shown_frames(const World& world, const Progress& progress) {
    const Placement placement(world, progress);
    return std::ranges::all_of(placement.owners(), [&](const auto& owner) {
        return owner.element.world.call("showsFrame", {owner.element.handle}, progress).template get<bool>();
    });
}

std::string place_of(const Json& control) {
    return control.is_object() ? fmt::format("the {} of {}", text_at(control, "part"), summary_of(control)) : "";
}

}  // namespace

std::vector<TextMatch> find_matches(const std::shared_ptr<Page>& tab, const std::string& text, const Progress& progress,
                                    SearchScope scope) {
    std::vector<TextMatch> matches;
    for_each_document(tab, progress, [&](const World& world) {
        reveal_closed_roots(world, progress);
        const Json answer = world.call("findText", {text, scope == SearchScope::TextAndControls}, progress);
        if (answer.empty() || !is_in_shown_frames(world, progress)) return false;
        for (const Json& match : answer) {
            const auto found = required_member<std::string>(match, "found");
            const bool was_redacted = found.size() != required_member<std::size_t>(match, "bytes") ||
                                      (contains(found, "{{") && !contains(text, "{{"));
            if (was_redacted) continue;
            const std::string snippet = fmt::format(
                "{}{}{}", suffix_of(required_member<std::string>(match, "before"), context_bytes), shorten(found, 100),
                prefix_of(required_member<std::string>(match, "after"), context_bytes));
            matches.push_back({.element = {world, required_member<int>(match, "handle")},
                               .position = required_member<int>(match, "position"),
                               .is_whole = required_member<bool>(match, "isWhole"),
                               .in_view = required_member<bool>(match, "inView"),
                               .snippet = join(split(snippet, " \t\r\n"), " "),
                               .place = place_of(member(match, "control"))});
        }
        return false;
    });
    return matches;
}

}  // namespace browser_agent
