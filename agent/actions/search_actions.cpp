#include <algorithm>

#include "agent/actions/action_scope.h"
#include "agent/actions/table.h"
#include "base/text.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_previews = 4;
constexpr int longest_wait_ms = 10'000;
constexpr Duration text_poll_interval = 50ms;

std::string find_text(ActionScope& scope, const Json& fields) {
    const std::string text = text_at(fields, "text");
    auto matches = find_matches(scope.tab(), text, scope.progress);
    scope.begin_change();
    if (matches.empty()) {
        for_each_document(scope.tab(), scope.progress, [&](const World& world) {
            return world.call("uncoverText", {text}, scope.progress) == true;
        });
        matches = find_matches(scope.tab(), text, scope.progress);
    }
    if (matches.empty()) throw Error(Code::NotFound, "The page does not show {}.", in_quotes(text));
    const auto nth = static_cast<std::size_t>(std::max(1, integer_at(fields, "nth", 1)));
    if (nth > matches.size()) throw Error(Code::NotFound, "There are only {} matches.", matches.size());

    const TextMatch& match = matches[nth - 1];
    const World& world = match.element.world;
    world.call("revealText", {text, match.position}, scope.progress);
    const bool selects = flag_at(fields, "select");
    if (selects && world.call("selectText", {text, match.position}, scope.progress) != true)
        throw Error(Code::NotActionable, "The page does not let {} be selected.", in_quotes(shorten(text, 60)));
    std::string output = fmt::format("Match {} of {} is {}: {}", nth, matches.size(), selects ? "selected" : "in view",
                                     in_quotes(match.snippet));
    for (std::size_t next = nth; next < std::min(matches.size(), nth + most_previews); ++next) {
        output += fmt::format("\n  Match {}: {}", next + 1, in_quotes(matches[next].snippet));
    }
    return output;
}

std::string wait(ActionScope& scope, const Json& fields) {
    const std::string text = text_at(fields, "text");
    const int asked = integer_at(fields, "ms", text.empty() ? 1000 : longest_wait_ms);
    const Duration length(std::clamp(asked, 0, longest_wait_ms));
    if (text.empty()) {
        scope.progress.pause(length);
        return fmt::format("Waited {} ms.", length.count());
    }
    // Looking again covers every frame and outlives navigations, as no observer in one document could.
    for (const Progress limit = scope.progress.within(length);; scope.progress.pause(text_poll_interval)) {
        try {
            if (!find_matches(scope.tab(), text, scope.progress).empty())
                return fmt::format("{} is there.", in_quotes(text));
        } catch (const Error& error) {
            if (error.code() != Code::PageChanged || scope.tab()->dialog()) throw;
        }
        if (limit.expired()) throw Error(Code::Timeout, "{} did not appear in {} ms.", in_quotes(text), length.count());
    }
}

}  // namespace

std::vector<ActionSpec> search_actions() {
    using enum FieldType;
    return {{"find_text",
             "scrolls to the text, or to its nth match; select highlights it, to format or copy",
             {{"text", Text, true}, {"nth", Integer}, {"select", Flag}},
             Effect::Scrolls,
             find_text},
            {"wait",
             "for ms (at most 10000), or until text appears",
             {{"ms", Integer}, {"text", Text}},
             Effect::Looks,
             wait}};
}

}  // namespace browser_agent
