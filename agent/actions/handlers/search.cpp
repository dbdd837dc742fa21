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

// What lies over a match that is in view, in its own document or in one around that. Empty if nothing does.
std::string cover_of(const World& world, const Json& sight, const Progress& progress) {
    if (sight.contains("cover")) return summary_of(sight["cover"]);
    const Placement placement(world, progress);
    const auto obstacles = placement.obstacles(view_points(member(sight, "points"), placement.transform()), progress);
    return obstacles.empty() || obstacles.front().is_null() ? "" : summary_of(obstacles.front());
}

// Has the page show text that it holds back. Returns whether there was time to look everywhere.
bool uncover(ActionScope& scope, const std::string& text) {
    bool is_finished = true;
    for_each_document(scope.tab(), scope.progress, [&](const World& world) {
        const Json verdict = world.call("uncoverText", {text}, scope.progress);
        is_finished = is_finished && verdict != "unfinished";
        return verdict == "found";
    });
    return is_finished;
}

struct FindTextAction {
    static constexpr std::string_view name = "find_text";
    std::string text;
    std::optional<int> nth;
    std::optional<bool> select;

    struct Result {
        std::vector<std::string> quotes;  // Of every match.
        std::size_t shown = 0;            // Counted from 1.
        bool is_in_view = true;
        std::string cover;
        bool may_be_more = false;  // In the rows that a long list does not hold.
    };

    BoundFields fields() { return {{"text", &text}, {"nth", &nth}, {"select", &select}}; }

    Result run(ActionScope& scope) const {
        const auto search = [&] {
            return find_matches(scope.tab(), text, scope.progress, SearchScope::TextAndControls);
        };
        auto matches = search();
        scope.begin_change();
        // A filter's field may hold the very words that its list has further down.
        const bool looks_further = std::ranges::none_of(matches, [](const auto& each) { return each.place.empty(); });
        const bool is_finished = !looks_further || uncover(scope, text);
        if (looks_further) matches = search();
        if (matches.empty() && !is_finished) {
            throw Error(Code::NotFound,
                        "The search for {} gave up part of the way through a long list. The same search goes on from "
                        "there; the page's own search or filter is quicker.",
                        in_quotes(text));
        }
        if (matches.empty()) throw Error(Code::NotFound, "The page does not show {}.", in_quotes(text));
        Result result{.shown = static_cast<std::size_t>(std::max(1, nth.value_or(1)))};
        if (result.shown > matches.size()) throw Error(Code::NotFound, "There are only {} matches.", matches.size());

        const TextMatch& match = matches[result.shown - 1];
        const Json sight = match.element.world.call("revealText", {text, match.position}, scope.progress);
        if (select == true && !select_match(scope, match, text))
            throw Error(Code::NotActionable, "The page does not let {} be selected.", in_quotes(shorten(text, 60)));
        result.is_in_view = flag_at(sight, "isInView");
        if (result.is_in_view) result.cover = cover_of(match.element.world, sight, scope.progress);
        result.may_be_more = !is_finished || flag_at(sight, "isInLongList");
        for (const TextMatch& each : matches)
            result.quotes.push_back(in_quotes(each.snippet) + (each.place.empty() ? "" : ", in " + each.place));
        return result;
    }

    [[nodiscard]] Summary describe(const Result& result) const {
        const auto& [quotes, shown, is_in_view, cover, may_be_more] = result;
        std::string state = cover.empty() ? "is in view" : "lies behind " + cover;
        if (!is_in_view) state = "does not come into view when it is scrolled to";
        if (select == true) state = "is selected";
        std::string news = fmt::format("Match {} of {} {}: {}", shown, quotes.size(), state, quotes[shown - 1]);
        for (std::size_t next = shown; next < std::min(quotes.size(), shown + most_previews); ++next)
            news += fmt::format("\n  Match {}: {}", next + 1, quotes[next]);
        if (may_be_more) news += "\n  A long list holds only some of its rows, and the others may have more matches.";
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
