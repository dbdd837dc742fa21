#include "agent/flow/mends.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/flow/defaults.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/locator.h"
#include "agent/flow/pattern.h"
#include "agent/flow/step_resolver.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_fallbacks = 3;

bool changes_site(const FlowStep& step) {
    return step.acts() && step.role() != FlowRole::Prepares;
}

bool chooses(const FlowStep& step) {
    const auto target = step.places.find("target");
    return step.expect.checked || (target != step.places.end() && target->second.role == "option");
}

bool enters(const FlowStep& step) {
    return step.acts() &&
           (chooses(step) || step.is<TypeAction>() || step.is<SelectDropdownAction>() || uses_variable(step));
}

// Loosely, since an element is described anew on a page that has changed.
bool is_alike(const FlowStep& one, const FlowStep& other) {
    const auto is_same = [](const Locator& a, const Locator& b) { return a.role == b.role && a.name == b.name; };
    const auto is_same_place = [&](const auto& left, const auto& right) {
        return is_same(left.second, right.second) ||
               std::ranges::any_of(one.fallbacks, [&](const Locator& each) { return is_same(each, right.second); });
    };
    return one.action == other.action && one.exact == other.exact && one.expect.checked == other.expect.checked &&
           variables_in(one) == variables_in(other) && std::ranges::equal(one.places, other.places, is_same_place);
}

// Of the steps that aim at the same element or, without one, do the same.
std::ptrdiff_t count_like(const Steps& steps, const FlowStep& step) {
    return std::ranges::count_if(steps, [&](FlowStep each) {
        if (!step.places.empty()) each.action = step.action;
        return changes_site(each) && is_alike(each, step);
    });
}

// A second try was right for this run, and would be a second order in the next.
bool tries_again(const Steps& earlier, const Steps& later, std::size_t replayed) {
    const auto added = std::span(later).subspan(std::min(replayed, later.size()));
    const auto first = std::ranges::find_if(added, changes_site);
    // After the end, only a step with an element or a dialog to look for can tell whether it is called for.
    if (replayed == earlier.size() && replayed > 0 && first != added.end() && first->places.empty() &&
        first->asks.empty())
        return true;
    return std::ranges::any_of(added, [&](const FlowStep& step) {
        const std::ptrdiff_t before = count_like(earlier, step);
        const bool goes_over_again = before > 0 || (replayed > 0 && step.role() == FlowRole::Retraces);
        return changes_site(step) && goes_over_again && count_like(later, step) > before;
    });
}

// Where the last step leads is what tells success from failure, so no model's word can change it.
bool ends_alike(const Steps& earlier, const Steps& later) {
    const auto ending_of = [](const Steps& steps) {
        const auto moved =
            std::find_if(steps.rbegin(), steps.rend(), [](auto& step) { return !step.expect.url.empty(); });
        return std::tuple(moved == steps.rend() ? "" : moved->expect.url, std::ranges::any_of(steps, has_writes),
                          std::ranges::any_of(steps, [](auto& step) { return step.expect.download; }),
                          std::ranges::any_of(steps, [](auto& step) { return step.expect.http_error != 0; }));
    };
    const auto [place, writes, downloads, errs] = ending_of(earlier);
    const auto [new_place, new_writes, new_downloads, new_errs] = ending_of(later);
    // Without any such sign, a run that does less may have found nothing to do.
    const bool does_less = std::ranges::count_if(later, changes_site) < std::ranges::count_if(earlier, changes_site);
    if (place.empty() && !writes && !downloads && does_less) return false;
    return (place.empty() || place == new_place) && writes <= new_writes && downloads <= new_downloads &&
           new_errs <= errs;
}

// Older files have no writes and no answer.
bool expects_no_less(const Expectation& earlier, Expectation later) {
    if (earlier.writes.empty()) later.writes.clear();
    if (earlier.answer.empty()) later.answer.clear();
    later.text = earlier.text;
    return earlier == later;
}

std::string line_for(FlowStep step) {
    if (!step.password.empty()) step.action["text"] = "…";
    std::vector<std::string> expected = step.expect.writes;
    for (const std::string& more : {step.expect.url, step.expect.answer}) {
        if (!more.empty()) expected.push_back(in_quotes(shorten(more, 80)));
    }
    if (!step.leaves.empty()) expected.push_back(counted(step.leaves.size(), "default"));
    return shorten(step_words(step, {}, ""), 200) + (expected.empty() ? "" : " → " + join(expected, ", "));
}

}  // namespace

std::string objection_to_mend(const Steps& earlier, const Steps& later, std::size_t replayed) {
    const auto hands_over = [](const Steps& steps) { return !steps.empty() && steps.back().is(hand_over_action); };
    if (with_fallbacks(earlier, later)) return "";
    if (hands_over(earlier) || hands_over(later)) return "a part of it needs a model";
    if (tries_again(earlier, later, replayed)) return "it tried something a second time";
    if (!ends_alike(earlier, later)) return "it ended in another way than the recorded run";
    const bool loses_entry = std::ranges::any_of(earlier, [&](const FlowStep& step) {
        return enters(step) && std::ranges::none_of(later, [&](const FlowStep& each) { return is_alike(step, each); });
    });
    return loses_entry ? "it left out or changed something that the flow enters" : "";
}

bool only_renames(const Steps& earlier, const Steps& later) {
    return with_fallbacks(earlier, later) && std::ranges::equal(earlier, later, [](auto& one, auto& other) {
               return !chooses(one) || is_alike(one, other);
           });
}

bool only_restores_boxes(const Steps& earlier, Steps later) {
    const auto restores = [&](const FlowStep& step) {
        if (!step.expect.checked || !step.places.contains("target")) return false;
        const Locator& box = step.places.at("target");
        return std::ranges::any_of(earlier, [&](const FlowStep& each) {
            const auto left = each.leaves.find(control_key(box.role, fixed_part_of(box.name)));
            return left != each.leaves.end() && (left->second == "on") == *step.expect.checked;
        });
    };
    return std::erase_if(later, restores) > 0 && only_renames(earlier, later);
}

bool differs_only_before_values(const Steps& earlier, const Steps& later) {
    const auto rest_of = [&](const Steps& steps) {
        return std::span(std::ranges::find_if(steps, uses_variable), steps.end());
    };
    const auto goes_alike = [](const FlowStep& one, const FlowStep& other) {
        return is_alike(one, other) && expects_no_less(one.expect, other.expect);
    };
    return !rest_of(earlier).empty() && std::ranges::equal(rest_of(earlier), rest_of(later), goes_alike);
}

std::optional<Steps> with_fallbacks(const Steps& earlier, const Steps& later) {
    if (earlier.size() != later.size()) return std::nullopt;
    Steps steps = earlier;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        FlowStep& step = steps[at];
        const FlowStep& other = later[at];
        if (step.action != other.action || !expects_no_less(step.expect, other.expect)) return std::nullopt;
        // The model has sent the form with either state, so that one does not matter.
        std::erase_if(step.leaves, [&](const auto& each) {
            const auto now = other.leaves.find(each.first);
            return now == other.leaves.end() || now->second != each.second;
        });
        if (step.places == other.places) continue;
        if (!step.places.contains("target") || !other.places.contains("target")) return std::nullopt;
        const Locator& target = other.places.at("target");
        if (variables_in(step.places.at("target")) != variables_in(target)) return std::nullopt;
        if (std::ranges::count(step.fallbacks, target) > 0) continue;
        step.fallbacks.insert(step.fallbacks.begin(), target);
        if (step.fallbacks.size() > most_fallbacks) step.fallbacks.pop_back();
    }
    return steps;
}

std::string difference_text(const Steps& earlier, const Steps& later) {
    std::string text;
    for (const auto& [sign, steps, others] : {std::tuple('-', &earlier, &later), std::tuple('+', &later, &earlier)}) {
        for (std::size_t at = 0; at < steps->size(); ++at) {
            const std::string line = line_for(steps->at(at));
            if (std::ranges::count(*others, line, line_for) == 0)
                text += fmt::format("\n  {} {}. {}", sign, at + 1, line);
        }
    }
    return text;
}

}  // namespace browser_agent
