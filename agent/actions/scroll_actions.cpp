#include <ranges>

#include "agent/actions/table.h"
#include "agent/actions/target.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr int default_amount = 400;

// The element's own pane, else its document, else what holds its frame. Null if none of them scrolls that way.
Json scroll_around(const Element& element, const World::Arguments& how, const Progress& progress) {
    Json moved = element.call("scrollAround", how, progress);
    const Placement placement(element.world, progress);
    for (const auto& owner : std::views::reverse(placement.owners())) {
        if (moved.is_null()) moved = owner.element.call("scrollAround", how, progress);
    }
    return moved;
}

std::string scroll(Scene& scene, const Json& fields) {
    const Progress& progress = scene.progress;
    if (fields.contains("index") && !fields.contains("direction") && !fields.contains("amount")) {
        const Target target = find_target(scene, fields);
        scene.begin_change();
        target.element->call("bringIntoView", {}, progress);
        return fmt::format("Brought {} into view.", target.summary);
    }
    const std::string direction = text_at(fields, "direction", "down");
    const int amount = integer_at(fields, "amount", default_amount);
    if (amount < 1) throw Error(Code::InvalidAction, "amount is a positive number of pixels.");
    const World::Arguments how{direction, amount};
    const auto tab = scene.tab();
    const Target target = names_target(fields) ? find_target(scene, fields) : Target{};
    const ViewPoint point = target.point.value_or(ViewPoint{tab->viewport().width / 2.0, tab->viewport().height / 2.0});

    scene.begin_change();
    Json moved = target.element ? scroll_around(*target.element, how, progress)
                                : page_world(tab, tab->main_frame(), progress).call("scrollView", how, progress);
    if (!target.element && integer_at(moved, "moved") == 0) {
        // The content may be in a frame.
        const auto hit = hit_at(tab, point, progress);
        if (hit && (moved.is_null() || !hit->element.world.frame().parent_id.empty()))
            moved = scroll_around(hit->element, how, progress);
    }
    if (moved.is_null()) {
        // Maps and editors scroll by script.
        const double distance = direction == "up" || direction == "left" ? -amount : amount;
        const bool is_vertical = direction == "up" || direction == "down";
        scene.input().wheel(point, is_vertical ? 0 : distance, is_vertical ? distance : 0);
        return fmt::format("Nothing there has a scroll bar; the wheel was turned {} instead.", direction);
    }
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
