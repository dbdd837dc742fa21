#include <optional>
#include <ranges>

#include "agent/actions/human_approach.h"
#include "agent/actions/table.h"
#include "agent/actions/target.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int default_amount = 400;

struct Scroller {
    Element element;
    double offset = 0;
    double room = 0;  // In the direction asked about.
};

std::optional<Scroller> scroller_from(const Json& found, const World& world) {
    if (found.is_null()) return std::nullopt;
    return Scroller{{world, integer_at(found, "handle")}, number_at(found, "offset"), number_at(found, "room")};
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
    if (scroller && scroller->room > 0) return scroller;
    // The content may be in a frame.
    const auto hit = hit_at(tab, middle, scope.progress);
    if (!hit || (scroller && hit->element.world.frame().parent_id.empty())) return scroller;
    return scroller_around(hit->element, direction, scope.progress);
}

std::string scroll(ActionScope& scope, const Json& fields) {
    const Progress& progress = scope.progress;
    if (fields.contains("index") && !fields.contains("direction") && !fields.contains("amount")) {
        const Target target = find_target(scope, fields);
        scope.begin_change();
        turn_wheel_toward(scope, target.element.value());
        target.element->call("bringIntoView", {}, progress);
        return fmt::format("Brought {} into view.", target.summary);
    }
    const std::string direction = text_at(fields, "direction", "down");
    const int amount = integer_at(fields, "amount", default_amount);
    if (amount < 1) throw Error(Code::InvalidAction, "amount is a positive number of pixels.");
    const auto tab = scope.tab();
    const Target target = names_target(fields) ? find_target(scope, fields) : Target{};
    const ViewPoint point = target.point.value_or(ViewPoint{tab->viewport().width / 2.0, tab->viewport().height / 2.0});

    const auto scroller = target.element ? scroller_around(*target.element, direction, progress)
                                         : scroller_of_view(scope, point, direction);
    if (!scroller) {
        // Maps and editors scroll by script.
        scope.input().wheel(point, direction, amount);
        return fmt::format("Nothing there has a scroll bar; the wheel was turned {} instead.", direction);
    }
    scope.begin_change();
    turn_wheel_over(scope, scroller->element, direction, amount);
    const Json moved = scroller->element.call("moveScroller", {direction, amount, scroller->offset}, progress);
    const std::string_view what = flag_at(moved, "isPane") ? "pane" : "page";
    if (integer_at(moved, "moved") == 0) return fmt::format("The {} cannot scroll further {}.", what, direction);
    return fmt::format("Scrolled the {} {} by {} px{}.", what, direction, integer_at(moved, "moved"),
                       integer_at(moved, "left") == 0 ? ", to its end" : "");
}

}  // namespace

std::vector<ActionSpec> scroll_actions() {
    using enum FieldType;
    return {{"scroll",
             "amount is in pixels (400); with index or x,y, the pane there; index alone brings it into view",
             {{"direction", Text, false, {"down", "up", "left", "right"}},
              {"amount", Integer},
              {"index", Integer},
              {"x", Number},
              {"y", Number}},
             Effect::Scrolls,
             scroll}};
}

}  // namespace browser_agent
