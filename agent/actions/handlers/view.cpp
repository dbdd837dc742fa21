#include "agent/actions/handlers/view.h"

#include <optional>
#include <ranges>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/human_approach.h"
#include "base/json/strict_json.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int default_amount = 400;
constexpr Size smallest_viewport{320, 320};
constexpr Size largest_viewport{3840, 2160};

struct Scroller {
    Element element;
    double offset = 0;
    double remaining = 0;  // In the direction asked about.
};

std::optional<Scroller> scroller_from(const Json& found, const World& world) {
    if (found.is_null()) return std::nullopt;
    return Scroller{{world, required_member<int>(found, "handle")},
                    required_member<double>(found, "offset"),
                    required_member<double>(found, "room")};
}

// The element's own pane, else its document, else what holds its frame.
std::optional<Scroller> scroller_around(const Element& element, const std::string& direction,
                                        const Progress& progress) {
    const auto around = [&](const Element& inner) {
        return scroller_from(inner.call("scrollerAround", {direction}, progress), inner.world);
    };
    auto scroller = around(element);
    const Placement placement(element.world, progress);
    for (const auto& owner : std::views::reverse(placement.owners())) {
        if (!scroller) scroller = around(owner.element);
    }
    return scroller;
}

std::optional<Scroller> scroller_of_view(ActionScope& scope, ViewPoint middle, const std::string& direction) {
    const auto tab = scope.tab();
    const World page = page_world(tab, tab->main_frame(), scope.progress);
    auto scroller = scroller_from(page.call("scrollerOfView", {direction}, scope.progress), page);
    if (scroller && scroller->remaining > 0) return scroller;
    // The content may be in a frame.
    const auto hit = hit_at(tab, middle, scope.progress);
    if (!hit || (scroller && hit->element.world.frame().parent_id.empty())) return scroller;
    return scroller_around(hit->element, direction, scope.progress);
}

}  // namespace

BoundFields ScrollAction::fields() {
    return {{"direction", &direction, {"down", "up", "left", "right"}},
            {"amount", &amount},
            {"index", &target.index},
            {"x", &target.x},
            {"y", &target.y}};
}

ScrollAction::Result ScrollAction::run(ActionScope& scope) const {
    using Moved = Result::Moved;
    const Progress& progress = scope.progress;
    const std::string way = direction.value_or("down");
    const int distance = amount.value_or(default_amount);
    if (distance < 1) throw Error(Code::InvalidAction, "amount is a positive number of pixels.");
    const Target found = target.has_index_or_point() ? scope.finder().find(target) : Target();
    if (target.index && !direction && !amount) {
        scope.begin_change();
        turn_wheel_toward(scope, found.element.value());
        found.element.value().call("bringIntoView", {}, progress);
        return {Moved::Element, found.summary};
    }
    const Size view = scope.tab()->viewport();
    const ViewPoint point = found.point.value_or(ViewPoint{view.width / 2.0, view.height / 2.0});
    const auto scroller =
        found.element ? scroller_around(*found.element, way, progress) : scroller_of_view(scope, point, way);
    if (!scroller) {
        // Maps and editors scroll by script.
        scope.input().wheel(point, way, distance);
        return {Moved::Wheel};
    }
    scope.begin_change();
    turn_wheel_over(scope, scroller->element, way, distance);
    const Json moved = scroller->element.call("moveScroller", {way, distance, scroller->offset}, progress);
    return {.what = required_member<bool>(moved, "isPane") ? Moved::Pane : Moved::Page,
            .distance = required_member<int>(moved, "moved"),
            .is_at_end = required_member<int>(moved, "left") == 0};
}

Summary ScrollAction::describe(const Result& result) const {
    using Moved = Result::Moved;
    const std::string way = direction.value_or("down");
    if (result.what == Moved::Element) return {.news = fmt::format("Brought {} into view.", result.element)};
    if (result.what == Moved::Wheel)
        return {.news = fmt::format("Nothing there has a scroll bar; the wheel was turned {} instead.", way)};
    const std::string_view what = result.what == Moved::Pane ? "pane" : "page";
    if (result.distance == 0) return {.news = fmt::format("The {} cannot scroll further {}.", what, way)};
    return {.news = fmt::format("Scrolled the {} {} by {} px{}.", what, way, result.distance,
                                result.is_at_end ? ", to its end" : "")};
}

void ResizeAction::run(ActionScope& scope) const {
    if (width < smallest_viewport.width || width > largest_viewport.width || height < smallest_viewport.height ||
        height > largest_viewport.height) {
        throw Error(Code::InvalidAction, "A viewport is {} to {} pixels wide and {} to {} high.",
                    smallest_viewport.width, largest_viewport.width, smallest_viewport.height, largest_viewport.height);
    }
    scope.begin_change();
    scope.tab()->resize({width, height}, scope.progress);
}

std::vector<ActionSpec> view_actions() {
    return {row<ScrollAction>(
                "amount is in pixels (400); with index or x,y, the pane there; index alone brings it into view",
                Effect::Scrolls,
                {.tool_summary = "Scrolls:", .targeting = Targeting::Optional, .in_flows = FlowRole::Reveals}),
            row<ResizeAction>("", Effect::Scrolls, {.audience = Audience::Programs})};
}

}  // namespace browser_agent
