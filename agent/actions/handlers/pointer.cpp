#include "agent/actions/handlers/pointer.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/drag.h"
#include "agent/actions/input/human_approach.h"
#include "agent/actions/input/options.h"
#include "agent/actions/input/secret_rules.h"
#include "agent/actions/input/uploading.h"
#include "base/text.h"
#include "cdp/page.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_path = 200;
constexpr int most_times = 50;
constexpr int longest_hold_ms = 10'000;
constexpr std::size_t most_told_options = 30;

Chord modifiers_named(const std::vector<std::string>& names) {
    Chord modifiers;
    for (const std::string& name : names) {
        modifiers.push_back(key_named(name));
        if (modifiers.back().modifier_bit() == 0) {
            throw Error(Code::InvalidAction, "The modifiers are Alt, Control, Meta and Shift.");
        }
    }
    return modifiers;
}

Duration hold_of(std::optional<int> milliseconds) {
    return Duration(std::clamp(milliseconds.value_or(0), 0, longest_hold_ms));
}

// Calendars and pagers draw their buttons anew with each click, so one of the same name under the pointer will do.
Target same_target_again(ActionScope& scope, const Target& first) {
    if (!first.element || (!first.point && first.element->try_call("describeTarget", {}, scope.progress))) return first;
    auto hit = target_at(scope.tab(), scope.input().pointer(), scope.progress);
    const std::string& name = first.state.name;
    const bool is_same =
        hit && (hit->element.value().handle == first.element->handle || (!name.empty() && hit->state.name == name));
    if (!is_same) throw Error(Code::StaleElement, "It is no longer there.");
    hit->summary = first.summary;
    return *hit;
}

// Counts the clicks that are made before the page is left.
void click_repeatedly(ActionScope& scope, const Target& target, const Click& how, int times,
                      ClickAction::Result& result) {
    const auto tab = scope.tab();
    const int document = tab->main_frame().document;
    for (int& made = result.clicks;;) {
        try {
            if (click_on(scope, made == 0 ? target : same_target_again(scope, target), how) == Landing::Pressed)
                result.was_only_pressed = true;
        } catch (const Error& error) {
            if (made == 0 || error.ends_run()) throw;
            throw Error(error.code(), "Clicked {} only {} of {} times. {}", target.summary, made, times, error.what());
        }
        scope.settle();
        if (++made == times || tab->dialog() || tab->main_frame().document != document ||
            scope.context.current(scope.progress) != tab)
            return;
    }
}

std::vector<ViewPoint> points_along(ActionScope& scope, const std::vector<Place>& places, std::size_t fewest) {
    if (places.size() < fewest || places.size() > longest_path)
        throw Error(Code::InvalidAction, "A path has {} to {} points.", fewest, longest_path);
    std::vector<ViewPoint> points;
    for (const Place& place : places) {
        points.push_back(place.index ? aim_at(scope, scope.finder().find(place), IfDisabled::Proceed,
                                              points.empty() ? Purpose::PickUp : Purpose::Drop)
                                     : scope.finder().point(place));
    }
    return points;
}

}  // namespace

BoundFields ClickAction::fields() {
    return {{"index", &target.index},
            {"description", &target.description},
            {"x", &target.x},
            {"y", &target.y},
            {"button", &button, {"left", "right", "middle"}},
            {"count", &count},
            {"modifiers", &modifiers},
            {"times", &times}};
}

ClickAction::Result ClickAction::run(ActionScope& scope) const {
    const Click how{button.value_or("left"), count.value_or(1), modifiers_named(modifiers)};
    if (how.count < 1 || how.count > 3) throw Error(Code::InvalidAction, "count must be 1, 2 or 3.");
    const int wanted = times.value_or(1);
    if (wanted < 1 || wanted > most_times) throw Error(Code::InvalidAction, "times is from 1 to {}.", most_times);
    check_click(scope, how);
    const Target found = scope.finder().find(target);
    const auto tab = scope.tab();
    Result result{found.summary};
    click_repeatedly(scope, found, how, wanted, result);
    result.was_repeated = wanted == 1 && click_again_for_picker(scope, found, how);

    if (const auto after = found.element ? state_after_click(*found.element, scope.progress) : std::nullopt) {
        result.checked = after->checked;
        result.is_stuck = after->checked == found.state.checked.value_or(false) &&
                          !(after->checked == true && found.state.role == "radio");
        if (after->is_open_select) {
            result.opened_select = scope.observer.index_of(*found.element);
            result.options = list_options(found, Stage::Untried, scope.progress).options;
        }
    }
    // The browser draws this list outside the page, where no observation shows it and it would swallow input.
    if (result.opened_select) scope.input().press({key_named("Escape")});
    result.asks_for_file = tab->opened_file_chooser(scope.progress.within(0ms)).has_value();
    return result;
}

Summary ClickAction::describe(const Result& result) const {
    const int wanted = times.value_or(1);
    std::vector<std::string> news;
    if (wanted > 1) news.push_back(fmt::format("Clicked {} {} of {} times.", result.target, result.clicks, wanted));
    if (result.checked)
        news.push_back(
            fmt::format("It is {}{}checked.", result.is_stuck ? "still " : "", *result.checked ? "" : "not "));
    if (result.was_only_pressed)
        news.emplace_back("It moved away before the button came up, so see whether it has reacted.");
    if (result.opened_select) {
        news.push_back(fmt::format("Its options are {}. Choose one with select_dropdown and the index {}.",
                                   options_text(result.options, most_told_options), *result.opened_select));
    }
    if (result.was_repeated) news.emplace_back("Its file picker had to be cancelled, so it was clicked once more.");
    if (result.asks_for_file) news.emplace_back("It asks for a file, which only upload_file can give.");
    return {wanted > 1 ? "" : fmt::format("Clicked {}.", result.target), join(news, " ")};
}

BoundFields HoverAction::fields() {
    return {{"index", &target.index}, {"description", &target.description},
            {"x", &target.x},         {"y", &target.y},
            {"path", &path},          {"holdMs", &hold_ms}};
}

HoverAction::Result HoverAction::run(ActionScope& scope) const {
    const Duration hold = hold_of(hold_ms);
    if (!path.empty()) {
        // One at a time, since moves that queue up are merged.
        for (const ViewPoint point : points_along(scope, path, 1)) scope.input().follow({point});
        scope.progress.pause(hold);
        return {};
    }
    const Target found = scope.finder().find(target);
    if (hold == 0ms) {
        move_onto(scope, found, IfDisabled::Proceed, Purpose::Press);
        scope.outcome.sent_input = true;
        scope.expect_tooltip();
        return {found.summary};
    }
    const ViewPoint point = aim_at(scope, found, IfDisabled::Proceed);
    scope.input().move(found.point ? point : approach(scope, found.element.value(), point));
    scope.expect_tooltip();
    return {found.summary, !stay_on(scope, found, hold)};
}

Summary HoverAction::describe(const Result& result) const {
    const Duration hold = hold_of(hold_ms);
    if (!path.empty()) return {.news = fmt::format("The pointer went through {}.", counted(path.size(), "point"))};
    if (hold == 0ms) return {.news = fmt::format("The pointer is over {}.", result.target)};
    return {.news = fmt::format(
                "The pointer stayed on {} {}.", result.target,
                result.lost_target ? "until it was gone or out of reach" : fmt::format("for {} ms", hold.count()))};
}

BoundFields DragAction::fields() {
    return {{"from", &from}, {"to", &to}, {"path", &path}, {"modifiers", &modifiers}, {"holdMs", &hold_ms}};
}

std::vector<Place> DragAction::places() const {
    return path.empty() && from && to ? std::vector{*from, *to} : path;
}

DragAction::Result DragAction::run(ActionScope& scope) const {
    const Grip grip{modifiers_named(modifiers), hold_of(hold_ms)};
    check_click(scope, {.modifiers = grip.modifiers});  // A drag that ends where it began is a click.
    drop_selections(scope);
    if (!path.empty()) {
        drag_along(scope, points_along(scope, path, 2), grip);
        return {};
    }
    if (!from || !to) throw Error(Code::InvalidAction, "Give from and to, or path.");
    const Target start = scope.finder().find(*from);
    const Target end = scope.finder().find(*to);
    drag_between(scope, start, end, grip);
    return {start.summary, end.summary};
}

Summary DragAction::describe(const Result& result) const {
    return {.news = path.empty() ? fmt::format("Dragged {} to {}.", result.from, result.to)
                                 : fmt::format("Dragged through {} points.", path.size())};
}

std::vector<ActionSpec> pointer_actions() {
    return {row<ClickAction>("by index; else by a \"quoted phrase\" in description; else at x,y. count 2 is a double "
                             "click; times repeats",
                             Effect::Changes, {.tool_summary = "Clicks a control:", .targeting = Targeting::Pointer}),
            row<HoverAction>("path is a list of {x,y}; holdMs stays that long, following an index that moves",
                             Effect::Changes,
                             {.tool_summary = "Moves the mouse over a control, named as for click",
                              .targeting = Targeting::Pointer,
                              .in_flows = FlowRole::Prepares}),
            row<DragAction>("from and to are {index} or {x,y}; path is a list of {x,y}; holdMs is a long press first",
                            Effect::Changes, {.tool_summary = "Drags:", .targeting = Targeting::Pointer})};
}

}  // namespace browser_agent
