#include "agent/actions/handlers/search.h"

#include <algorithm>

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"
#include "base/json/strict_json.h"
#include "base/text.h"
#include "vision/placement.h"
#include "vision/text_search.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_previews = 4;
constexpr int longest_wait_ms = 10'000;
constexpr Duration text_poll_interval = 50ms;

// Returns whether the page allows it.
bool select_match(ActionScope& scope, const TextMatch& match, const std::string& text) {
    const World& world = match.element.world;
    const Json span = world.call("spanInEditor", {text, match.position}, scope.progress);
    if (span.is_null()) return world.call("selectText", {text, match.position}, scope.progress) == true;
    const Placement placement(world, scope.progress);
    const auto ends = view_points(required_member<Json>(span, "ends"), placement.transform());
    if (!std::ranges::all_of(placement.obstacles(ends, scope.progress), &Json::is_null)) return false;
    scope.input().click(ends.at(0), {});
    scope.input().click(ends.at(1), {.modifiers = {key_named("Shift")}});
    scope.settle();
    const Element editor{world, required_member<int>(span, "handle")};
    return editor.call("keepEditorSelection", {required_member<std::string>(span, "text")}, scope.progress) == true;
}

struct FindTextAction {
    static constexpr std::string_view name = "find_text";
    std::string text;
    std::optional<int> nth;
    std::optional<bool> select;

    struct Result {
        std::vector<std::string> snippets;  // Of every match.
        std::size_t shown = 0;              // Counted from 1.
    };

    BoundFields fields() { return {{"text", &text}, {"nth", &nth}, {"select", &select}}; }

    Result run(ActionScope& scope) const {
        auto matches = find_matches(scope.tab(), text, scope.progress);
        scope.begin_change();
        if (matches.empty()) {
            for_each_document(scope.tab(), scope.progress, [&](const World& world) {
                return world.call("uncoverText", {text}, scope.progress) == true;
            });
            matches = find_matches(scope.tab(), text, scope.progress);
        }
        if (matches.empty()) throw Error(Code::NotFound, "The page does not show {}.", in_quotes(text));
        Result result{.shown = static_cast<std::size_t>(std::max(1, nth.value_or(1)))};
        if (result.shown > matches.size()) throw Error(Code::NotFound, "There are only {} matches.", matches.size());

        const TextMatch& match = matches[result.shown - 1];
        const World& world = match.element.world;
        world.call("revealText", {text, match.position}, scope.progress);
        if (select == true && !select_match(scope, match, text))
            throw Error(Code::NotActionable, "The page does not let {} be selected.", in_quotes(shorten(text, 60)));
        std::ranges::transform(matches, std::back_inserter(result.snippets), &TextMatch::snippet);
        return result;
    }

    [[nodiscard]] Summary describe(const Result& result) const {
        const auto& [snippets, shown] = result;
        std::string news = fmt::format("Match {} of {} is {}: {}", shown, snippets.size(),
                                       select == true ? "selected" : "in view", in_quotes(snippets[shown - 1]));
        for (std::size_t next = shown; next < std::min(snippets.size(), shown + most_previews); ++next)
            news += fmt::format("\n  Match {}: {}", next + 1, in_quotes(snippets[next]));
        return {.news = news};
    }
};

}  // namespace

bool found_nothing(const Outcome& outcome) {
    if (!outcome.error) return false;
    const Code code = outcome.error->code();
    return (outcome.action.as<FindTextAction>() != nullptr && code == Code::NotFound) ||
           (outcome.action.as<WaitAction>() != nullptr && code == Code::Timeout);
}

Duration WaitAction::length() const {
    return Duration(std::clamp(ms.value_or(text.value_or("").empty() ? 1000 : longest_wait_ms), 0, longest_wait_ms));
}

Duration WaitAction::run(ActionScope& scope) const {
    const std::string wanted = text.value_or("");
    const Duration longest = length();
    if (wanted.empty()) {
        scope.progress.pause(longest);
        return longest;
    }
    // Looking again covers every frame and outlives navigations, as no observer in one document could.
    for (const Progress limit = scope.progress.within(longest);; scope.progress.pause(text_poll_interval)) {
        try {
            if (!find_matches(scope.tab(), wanted, scope.progress).empty()) return longest;
        } catch (const Error& error) {
            if (error.code() != Code::PageChanged || scope.tab()->dialog()) throw;
        }
        if (limit.expired())
            throw Error(Code::Timeout, "{} did not appear in {} ms.", in_quotes(wanted), longest.count());
    }
}

Summary WaitAction::describe(Duration longest) const {
    const std::string wanted = text.value_or("");
    return {.news = wanted.empty() ? fmt::format("Waited {} ms.", longest.count())
                                   : fmt::format("{} is there.", in_quotes(wanted))};
}

std::vector<ActionSpec> search_actions() {
    return {row<FindTextAction>(
                "scrolls to the text, or to its nth match; select highlights it, to format, copy or type over",
                Effect::Scrolls, {.in_flows = FlowRole::Reveals, .is_finding = true}),
            row<WaitAction>("for ms (at most 10000), or until text appears", Effect::Looks,
                            {.tool_summary = "Waits", .in_flows = FlowRole::Looks})};
}

}  // namespace browser_agent
