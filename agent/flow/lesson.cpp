#include "agent/flow/lesson.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "agent/flow/mends.h"
#include "agent/flow/passwords.h"
#include "agent/flow/pattern.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using enum Change::Kind;

// A variable with another value in each row would fill the file, and serve no later row.
constexpr std::size_t most_branches = 100;
constexpr std::size_t most_proven_rows = 200;

void add_missing(std::vector<std::string>& patterns, const std::vector<std::string>& more) {
    for (const std::string& pattern : more) {
        if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
    }
}

bool signs_in(const Branch& branch) {
    return std::ranges::any_of(branch.steps, types_secret);
}

std::string values_text(const Branch& branch) {
    std::vector<std::string> values;
    for (const Variables& proven : branch.only_for) {
        for (const auto& [name, value] : proven)
            values.push_back(fmt::format("{} {}", name, in_quotes(shorten(value, 60))));
    }
    return values.empty() ? "any values" : join(values, ", ");
}

Change add_branch(Flow& flow, const Branch& branch) {
    if (signs_in(branch) && std::ranges::none_of(flow.branches, signs_in))
        return {None, "The run had to sign in again, so the flow learns nothing from it."};
    const auto same = std::ranges::find(flow.branches, branch.steps, &Branch::steps);
    const auto has_same_limits = [&](const Branch& other) {
        return branch.only_for.empty() ? other.only_for.empty()
                                       : std::ranges::count(other.only_for, branch.only_for.front()) > 0;
    };
    // Another job may have recorded it since this one began.
    if (std::ranges::any_of(flow.branches, has_same_limits)) return {};
    if (same != flow.branches.end() && !same->only_for.empty() && !branch.only_for.empty()) {
        if (same->only_for.size() == most_proven_rows) return {};
        same->only_for.push_back(branch.only_for.front());
        add_missing(same->despite, branch.despite);
        return {Branched, fmt::format("Steps that the flow has also hold for {}.", values_text(branch))};
    }
    if (flow.branches.size() == most_branches) return {};
    flow.branches.push_back(branch);
    return {Branched, fmt::format("The flow has a new branch of {}, for {}.", counted(branch.steps.size(), "step"),
                                  values_text(branch))};
}

// Whether two mends do the same. An answer or a part of an address in which they differ is each row's own, and is
// opened in the second.
bool agree(const Steps& first, Steps& second) {
    Steps opened = second;
    if (first.size() != second.size()) return false;
    for (std::size_t at = 0; at < first.size(); ++at) {
        FlowStep step = first[at];
        Expectation& expect = opened[at].expect;
        const auto url = covering_both(step.expect.url, expect.url);
        if (!url) return false;
        step.expect.url = expect.url = *url;
        if (step.expect.answer != expect.answer) step.expect.answer = expect.answer = "";
        if (step != opened[at]) return false;
    }
    second = std::move(opened);
    return true;
}

Change mend(Branch& branch, const Lesson& lesson) {
    const Branch& recorded = lesson.recorded.branches.at(0);
    Mend mend{recorded.steps, branch.despite, lesson.row};
    add_missing(mend.despite, recorded.despite);
    if (mend.steps == branch.steps && mend.despite == branch.despite) return {};
    std::string objection = lesson.rests_on_row ? "it holds for this run's values alone" : "";
    if (signs_in(recorded) && !signs_in(branch)) objection = "it had to sign in again";
    if (objection.empty()) objection = objection_to_mend(branch.steps, mend.steps, lesson.steps_replayed);
    if (!objection.empty()) return {None, fmt::format("The mend stays with this run: {}.", objection)};

    // Whether the change cannot stem from the run's values.
    const bool is_evident = mend.steps != branch.steps &&
                            (lesson.row.empty() || only_renames(branch.steps, mend.steps) ||
                             only_restores_boxes(branch.steps, mend.steps) ||
                             (!lesson.starts_with_row && differs_only_before_values(branch.steps, mend.steps)));
    const bool is_repeated = branch.mend && (branch.mend->row != mend.row || mend.row.empty()) &&
                             branch.mend->despite == mend.despite && agree(branch.mend->steps, mend.steps);
    std::string difference = difference_text(branch.steps, mend.steps);
    for (std::size_t at = branch.despite.size(); at < mend.despite.size(); ++at)
        difference += fmt::format("\n  + despite {}", in_quotes(shorten(mend.despite[at], 200)));
    if (!is_evident && !is_repeated) {
        branch.mend = std::move(mend);
        return {Noted, "This mend takes effect if the next run needs it too:" + difference};
    }
    branch.steps = with_fallbacks(branch.steps, mend.steps).value_or(mend.steps);
    if (is_repeated) branch.despite = mend.despite;
    branch.mend.reset();
    return {Mended, "The flow was mended:" + difference};
}

// A field that was renamed has its new name in every branch.
void share_fallbacks(const Branch& mended, Flow& flow) {
    for (Branch& branch : flow.branches) {
        for (FlowStep& step : branch.steps) {
            const auto same = std::ranges::find_if(mended.steps, [&](const FlowStep& each) {
                return each.places == step.places && each.action == step.action && !each.fallbacks.empty();
            });
            if (same != mended.steps.end()) step.fallbacks = same->fallbacks;
        }
    }
}

}  // namespace

Change learn(Flow& flow, const Lesson& lesson) {
    if (flow.branches.empty()) {
        flow = lesson.recorded;
        return {Branched, fmt::format("Learnt a flow of {}.", counted(flow.branches.at(0).steps.size(), "step"))};
    }
    if (!lesson.replayed) return add_branch(flow, lesson.recorded.branches.at(0));
    // It may have been mended since the run began.
    const auto branch = std::ranges::find_if(flow.branches, [&](const Branch& each) {
        return each.steps == lesson.replayed->steps &&
               std::ranges::equal(each.only_for | std::views::take(1), lesson.replayed->only_for | std::views::take(1));
    });
    if (branch == flow.branches.end()) return {};
    if (lesson.is_mend) {
        Change change = mend(*branch, lesson);
        if (change.kind == Mended) share_fallbacks(*branch, flow);
        return change;
    }
    // The steps still serve, so the mend was for its own row.
    return {std::exchange(branch->mend, std::nullopt) ? Noted : None};
}

}  // namespace browser_agent
