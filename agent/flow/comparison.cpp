#include "agent/flow/comparison.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "agent/actions/handlers/navigation.h"
#include "agent/flow/flow_builder.h"
#include "agent/flow/pattern.h"

namespace browser_agent {
namespace {

bool does_the_same(FlowStep one, const FlowStep& other) {
    one.expect.url = other.expect.url;
    return one == other;
}

// The later one, if they are on different sites or of different depth.
std::string covering_both(std::string_view earlier, std::string_view later) {
    if (written_origin(earlier) != written_origin(later) ||
        std::ranges::count(earlier, '/') != std::ranges::count(later, '/'))
        return std::string(later);
    std::string both;
    while (true) {
        const auto one = earlier.substr(0, earlier.find('/'));
        const auto other = later.substr(0, later.find('/'));
        both += one == other ? std::string(one) : template_of({{std::string(any_segment), true}});
        if (other.size() == later.size()) return both;
        both += '/';
        earlier.remove_prefix(one.size() + 1);
        later.remove_prefix(other.size() + 1);
    }
}

using Steps = std::span<const FlowStep>;

bool acts(const FlowStep& step) {
    return !only_looks(step) && step.role() != FlowRole::Prepares;
}

// Loosely, since an element is described anew on a page that has changed.
bool has_same_places(const FlowStep& one, const FlowStep& other) {
    return std::ranges::equal(one.places, other.places, [](const auto& left, const auto& right) {
        return left.second.role == right.second.role && left.second.name == right.second.name;
    });
}

bool is_alike(const FlowStep& one, const FlowStep& other) {
    const auto is_same_field = [&](const char* key) { return member(one.action, key) == member(other.action, key); };
    return has_same_places(one, other) &&
           std::ranges::all_of(std::array{"action", "text", "url", "keys", "name"}, is_same_field);
}

std::ptrdiff_t count_alike(Steps steps, const FlowStep& step) {
    return std::ranges::count_if(steps, [&](const FlowStep& each) { return is_alike(each, step); });
}

// A second try was right for this run, and would be a second order in the next.
bool tries_again(Steps earlier, Steps later, std::size_t replayed) {
    const Steps added = later.subspan(replayed);
    const bool repeats = std::ranges::any_of(added, [&](const FlowStep& step) {
        const std::ptrdiff_t before = count_alike(earlier, step);
        const bool goes_over_again = before > 0 || (replayed > 0 && step.role() == FlowRole::Retraces);
        return acts(step) && goes_over_again && count_alike(later, step) > before;
    });
    // After the end, only a step with an element or a dialog to look for can tell whether it is called for.
    const auto first = std::ranges::find_if(added, acts);
    const bool adds_blindly = replayed == earlier.size() && std::ranges::any_of(earlier, acts) &&
                              first != added.end() && first->places.empty() && !first->is<DialogAction>() &&
                              !first->is(hand_over_action);
    return repeats || adds_blindly;
}

// A model that finds the item sold out has done its task too, but not in a way that serves the next item.
bool stops_short(Steps left_out, Steps added) {
    const auto last = std::find_if(left_out.rbegin(), left_out.rend(), acts);
    if (last == left_out.rend()) return false;
    const bool arrives = std::ranges::any_of(added, [&](const FlowStep& step) {
        return is_alike(step, *last) || step.is(hand_over_action) ||
               (acts(step) && !last->expect.url.empty() && step.expect.url == last->expect.url);
    });
    const bool stays_behind =
        !last->expect.url.empty() && std::ranges::all_of(added, [](auto& step) { return step.expect.url.empty(); });
    return !arrives && (stays_behind || std::ranges::count_if(added, acts) < std::ranges::count_if(left_out, acts));
}

bool uses_variables_alike(const FlowStep& one, const FlowStep& other) {
    const auto is_same_field = [&](const char* key) { return member(one.action, key) == member(other.action, key); };
    return is_alike(one, other) && variables_in(one) == variables_in(other) && is_same_field("path") &&
           is_same_field("args") && flag_at(one.action, "submit") == flag_at(other.action, "submit") &&
           flag_at(one.action, "clear", true) == flag_at(other.action, "clear", true) && one.exact == other.exact &&
           one.expect.checked == other.expect.checked;
}

}  // namespace

bool only_looks(const FlowStep& step) {
    return step.role() == FlowRole::Looks || step.role() == FlowRole::Reveals;
}

bool can_replace(const std::vector<FlowStep>& earlier, const std::vector<FlowStep>& later, std::size_t replayed) {
    replayed = std::min({replayed, earlier.size(), later.size()});
    return !tries_again(earlier, later, replayed) &&
           !stops_short(Steps(earlier).subspan(replayed), Steps(later).subspan(replayed));
}

bool keeps_variable_steps(const Flow& earlier, const Flow& later) {
    const auto is_limited = [&](const std::string& name) { return find_variable(earlier.only_for, name) != nullptr; };
    std::vector<FlowStep> unmatched = later.steps;
    for (const FlowStep& step : earlier.steps) {
        const std::vector<std::string> names = variables_in(step);
        if (names.empty() || only_looks(step)) continue;
        auto match = std::ranges::find_if(unmatched, [&](auto& each) { return uses_variables_alike(step, each); });
        // Which of two equal values went where was a guess, and a run with distinct ones may put that right.
        if (match == unmatched.end() && std::ranges::all_of(names, is_limited)) {
            match = std::ranges::find_if(unmatched, [&](const FlowStep& each) {
                return each.is(text_at(step.action, "action")) && has_same_places(step, each);
            });
        }
        if (match == unmatched.end()) return false;
        unmatched.erase(match);
    }
    return true;
}

bool reconcile(const std::vector<FlowStep>& earlier, std::vector<FlowStep>& later) {
    if (!std::ranges::equal(earlier, later, does_the_same)) return false;
    // Where the last step leads is all that tells success from failure, so it stays as strict as it was recorded.
    for (std::size_t at = 0; at + 1 < later.size(); ++at)
        later[at].expect.url = covering_both(earlier[at].expect.url, later[at].expect.url);
    return true;
}

}  // namespace browser_agent
