#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/aim.h"
#include "agent/actions/human_approach.h"
#include "agent/actions/secret_rules.h"
#include "agent/actions/table.h"
#include "cdp/page.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr double overshoot = 3;
constexpr std::size_t longest_path = 200;
// Far enough for pages and the browser to take a press for a drag.
constexpr double drag_threshold = 8;
constexpr int most_times = 50;
constexpr int longest_hold_ms = 10'000;

// How the button goes down at the start of a drag.
struct Grip {
    Chord modifiers;
    Duration rest{};
};

Chord modifiers_of(const Json& fields) {
    Chord modifiers;
    for (const Json& name : member(fields, "modifiers")) {
        modifiers.push_back(key_named(name.get<std::string>()));
        if (modifiers.back().modifier_bit() == 0) {
            throw Error(Code::InvalidAction, "The modifiers are Alt, Control, Meta and Shift.");
        }
    }
    return modifiers;
}

Duration hold_of(const Json& fields) {
    return Duration(std::clamp(integer_at(fields, "holdMs"), 0, longest_hold_ms));
}

Click click_of(const Json& fields) {
    Click click{text_at(fields, "button", "left"), integer_at(fields, "count", 1), modifiers_of(fields)};
    if (click.count < 1 || click.count > 3) throw Error(Code::InvalidAction, "count must be 1, 2 or 3.");
    return click;
}

std::string toggle_remark(const Json& before, const Json& after) {
    if (!after.contains("checked")) return "";
    const bool is_checked = flag_at(after, "checked");
    const bool is_stuck =
        is_checked == flag_at(before, "checked") && !(is_checked && text_at(before, "role") == "radio");
    return fmt::format(" It is {}{}checked.", is_stuck ? "still " : "", is_checked ? "" : "not ");
}

// Calendars and pagers draw their buttons anew with each click, so a namesake under the pointer will do.
Target same_target_again(ActionScope& scope, const Target& first) {
    if (!first.element || (!first.point && first.element->try_call("describeTarget", {}, scope.progress))) return first;
    const ViewPoint point = scope.input().pointer();
    const auto hit = hit_at(scope.tab(), point, scope.progress);
    const std::string name = text_at(first.facts, "name");
    const bool is_same = hit && (hit->element.handle == first.element->handle ||
                                 (!name.empty() && text_at(hit->described, "name") == name));
    if (!is_same) throw Error(Code::StaleElement, "It is no longer there.");
    return {hit->element, point, first.summary, hit->described};
}

// Returns how many clicks were made before the page was left.
int click_repeatedly(ActionScope& scope, const Target& target, const Click& how, int times) {
    const auto tab = scope.tab();
    const int document = tab->main_frame().document;
    for (int made = 0;;) {
        try {
            click_on(scope, made == 0 ? target : same_target_again(scope, target), how);
        } catch (const Error& error) {
            if (made == 0 || error.ends_run()) throw;
            throw Error(error.code(), "Clicked {} only {} of {} times. {}", target.summary, made, times, error.what());
        }
        scope.settle();
        if (++made == times || tab->dialog() || tab->main_frame().document != document ||
            scope.context.current(scope.progress) != tab)
            return made;
    }
}

std::string click(ActionScope& scope, const Json& fields) {
    const Click how = click_of(fields);
    const int times = integer_at(fields, "times", 1);
    if (times < 1 || times > most_times) throw Error(Code::InvalidAction, "times is from 1 to {}.", most_times);
    check_click(scope, how);
    const Target target = find_target(scope, fields);
    const auto tab = scope.tab();
    const int made = click_repeatedly(scope, target, how, times);

    std::string output =
        fmt::format("Clicked {}{}.", target.summary, times == 1 ? "" : fmt::format(" {} of {} times", made, times));
    const Json after =
        target.element ? target.element->try_call("afterClick", {}, scope.progress).value_or(nullptr) : Json();
    output += toggle_remark(target.facts, after);
    if (flag_at(after, "isOpenSelect")) {
        // The browser draws this list outside the page, where no observation shows it and it would swallow input.
        scope.input().press({key_named("Escape")});
        output += " Choose an option with select_dropdown.";
    }
    if (tab->opened_file_chooser(scope.progress.within(0ms))) {
        output += " It asks for a file, which only upload_file can give.";
    }
    return output;
}

std::string hover(ActionScope& scope, const Json& fields) {
    const Target target = find_target(scope, fields);
    const ViewPoint point = aim_at(scope, target, IfDisabled::Proceed);
    scope.input().move(target.point ? point : approach(scope, target.element.value(), point));
    const Duration hold = hold_of(fields);
    if (hold == 0ms) return fmt::format("The pointer is over {}.", target.summary);
    if (stay_on(scope, target, hold))
        return fmt::format("The pointer stayed on {} for {} ms.", target.summary, hold.count());
    return fmt::format("The pointer stayed on {} until it was gone or out of reach.", target.summary);
}

void take_hold(ActionScope& scope, Input& input, ViewPoint point, const Grip& grip) {
    input.hold(point, grip.modifiers);
    scope.progress.pause(grip.rest);
}

std::string drag_along(ActionScope& scope, const Json& places, const Grip& grip) {
    if (places.size() < 2 || places.size() > longest_path) {
        throw Error(Code::InvalidAction, "A path has 2 to {} points.", longest_path);
    }
    std::vector<ViewPoint> path;
    for (const Json& place : places) {
        path.push_back(place.contains("index") ? aim_at(scope, find_target(scope, place), IfDisabled::Proceed)
                                               : scope.view_point(place));
    }
    const Motion motion = path.size() == 2 ? Motion::Glide : Motion::Jump;
    Input input = scope.input();
    take_hold(scope, input, path.front(), grip);
    for (std::size_t i = 1; i < path.size(); ++i) input.carry(path[i], motion);
    input.release();
    return fmt::format("Dragged through {} points.", path.size());
}

// Sortable lists make room only once the pointer has passed the middle of an item.
ViewPoint just_past(ActionScope& scope, const Target& target, ViewPoint from, ViewPoint middle) {
    if (target.point) return middle;
    const auto beyond = [](double start, double end) {
        return std::abs(end - start) < overshoot ? end : end + std::copysign(overshoot, end - start);
    };
    const ViewPoint past{beyond(from.x, middle.x), beyond(from.y, middle.y)};
    const auto handle_at = [&](ViewPoint point) {
        const auto hit = hit_at(scope.tab(), point, scope.progress);
        return hit ? hit->element.handle : -1;
    };
    return handle_at(past) == handle_at(middle) ? past : middle;
}

std::string drag_between(ActionScope& scope, const Target& from, const Target& to, const Grip& grip) {
    // The destination is checked before anything is picked up.
    std::ignore = aim_at(scope, to, IfDisabled::Proceed);
    const ViewPoint start = aim_at(scope, from, IfDisabled::Refuse);
    std::optional<ViewPoint> end = point_in_view(scope, to);
    if (end) end = just_past(scope, to, start, *end);
    Input input = scope.input();
    take_hold(scope, input, start, grip);
    if (!end) {
        // The two do not fit on one screen, so the page is scrolled with the button down.
        input.carry({start.x + drag_threshold, start.y + drag_threshold}, Motion::Glide);
        end = aim_at(scope, to, IfDisabled::Proceed);
    }
    input.carry(*end, Motion::Glide);
    input.release();
    return fmt::format("Dragged {} to {}.", from.summary, to.summary);
}

std::string drag(ActionScope& scope, const Json& fields) {
    const Grip grip{modifiers_of(fields), hold_of(fields)};
    check_click(scope, {.modifiers = grip.modifiers});  // A drag that ends where it began is a click.
    drop_selections(scope);
    if (const Json& path = member(fields, "path"); !path.empty()) return drag_along(scope, path, grip);
    if (!fields.contains("from") || !fields.contains("to"))
        throw Error(Code::InvalidAction, "Give from and to, or path.");
    const Target from = find_target(scope, fields["from"]);
    return drag_between(scope, from, find_target(scope, fields["to"]), grip);
}

}  // namespace

std::vector<ActionSpec> pointer_actions() {
    using enum FieldType;
    const std::vector<Field> target{{"index", Integer}, {"description", Text}, {"x", Number}, {"y", Number}};
    std::vector<Field> hover_fields = target;
    hover_fields.push_back({"holdMs", Integer});
    std::vector<Field> click_fields = target;
    click_fields.insert(click_fields.end(), {{"button", Text, false, {"left", "right", "middle"}},
                                             {"count", Integer},
                                             {"modifiers", Texts},
                                             {"times", Integer}});
    return {
        {"click",
         "by index; else by a \"quoted phrase\" in description; else at x,y. count 2 is a double click; times repeats",
         click_fields, Effect::Changes, click},
        {"hover", "holdMs stays that long, following an index that moves", hover_fields, Effect::Changes, hover},
        {"drag",
         "from and to are {index} or {x,y}; path is a list of {x,y}; holdMs is a long press first",
         {{"from", Place}, {"to", Place}, {"path", Places}, {"modifiers", Texts}, {"holdMs", Integer}},
         Effect::Changes,
         drag}};
}

}  // namespace browser_agent
