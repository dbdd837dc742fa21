#include "agent/actions/input/drag.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "agent/actions/input/aim.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr double overshoot = 3;
// Far enough for pages and the browser to take a press for a drag.
constexpr double drag_threshold = 12;
// Long enough for a page that arms a drag after a delay, and too short for a long press.
constexpr Duration pick_up_patience = 300ms;
constexpr Duration drop_patience = 600ms;

double distance_between(ViewPoint from, ViewPoint to) {
    return std::hypot(to.x - from.x, to.y - from.y);
}

// From the press to the drop. Pages work out in a later task what is dragged and what is under it.
class Drag {
public:
    Drag(ActionScope& scope, ViewPoint start, const Grip& grip)
        : scope_(scope), input_(scope.input()), document_(document_at(start)), at_(start) {
        const bool extends_selection = std::ranges::count(grip.modifiers, "Shift", &Key::name) > 0;
        if (!extends_selection) {
            const FramePoint local = Placement(document_, scope.progress).transform().to_frame(start);
            document_.call("deselectAt", {local.x, local.y}, scope.progress);
        }
        input_.hold(start, grip.modifiers);
        scope.progress.pause(grip.rest);
        let_page_follow(pick_up_patience);
    }

    // The first short move, which most pages spend on starting the drag.
    void set_off_toward(ViewPoint end) {
        const double distance = distance_between(at_, end);
        if (distance < 2 * drag_threshold) return;
        const double share = drag_threshold / distance;
        carry({std::round(std::lerp(at_.x, end.x, share)), std::round(std::lerp(at_.y, end.y, share))}, Motion::Jump);
        let_page_follow(pick_up_patience);
    }

    void carry(ViewPoint point, Motion motion) {
        input_.carry(point, motion);
        has_moved_ = has_moved_ || distance_between(at_, point) >= 1;
        at_ = point;
    }

    void let_page_follow(Duration patience) { let_pointer_land(document_, patience, scope_.progress); }

    void drop() {
        if (has_moved_ && scope_.tab()->can_answer()) {
            if (scope_.tab()->frames().size() > 1) document_ = document_at(at_);
            // A list ignores the pointer while its items slide, and so is told once more when they have stopped.
            let_page_follow(drop_patience);
            input_.carry(at_, Motion::Jump);
            let_page_follow(drop_patience);
        }
        input_.release();
    }

private:
    [[nodiscard]] World document_at(ViewPoint point) const {
        const auto tab = scope_.tab();
        const auto hit = hit_at(tab, point, scope_.progress);
        return hit ? hit->element.world : page_world(tab, tab->main_frame(), scope_.progress);
    }

    ActionScope& scope_;
    Input input_;
    World document_;
    ViewPoint at_;
    bool has_moved_ = false;
};

// Sortable lists make room only once the pointer has passed the middle of an item.
ViewPoint just_past(ActionScope& scope, const Target& target, ViewPoint from, ViewPoint middle) {
    if (target.point) return middle;
    const auto beyond = [](double start, double end) {
        return std::abs(end - start) < overshoot ? end : end + std::copysign(overshoot, end - start);
    };
    const ViewPoint past{beyond(from.x, middle.x), beyond(from.y, middle.y)};
    return has_moved_from(scope, target, past) ? middle : past;
}

bool are_one(const Target& from, const Target& to) {
    return !from.point && !to.point && from.element.value().handle == to.element.value().handle &&
           from.element.value().world.frame().id == to.element.value().world.frame().id;
}

}  // namespace

void drag_between(ActionScope& scope, const Target& from, const Target& to, const Grip& grip) {
    // The destination is checked before anything is picked up.
    std::ignore = aim_at(scope, to, IfDisabled::Proceed, Purpose::Drop);
    const ViewPoint start = move_onto(scope, from, IfDisabled::Refuse, Purpose::PickUp);
    std::optional<ViewPoint> end = are_one(from, to) ? start : point_in_view(scope, to, Purpose::Drop);
    if (end) end = just_past(scope, to, start, *end);

    Drag drag(scope, start, grip);
    drag.set_off_toward(end.value_or(ViewPoint{start.x + 2 * drag_threshold, start.y + 2 * drag_threshold}));
    // Drop zones open and rows close up as a drag begins.
    // If the two do not fit on one screen, the page is scrolled with the button down.
    if (!end || (!are_one(from, to) && has_moved_from(scope, to, *end)))
        end = just_past(scope, to, start, aim_at(scope, to, IfDisabled::Proceed, Purpose::Drop));
    drag.carry(*end, Motion::Glide);
    drag.drop();
}

void drag_along(ActionScope& scope, const std::vector<ViewPoint>& path, const Grip& grip) {
    Drag drag(scope, path.front(), grip);
    if (path.size() == 2) drag.set_off_toward(path.back());
    for (std::size_t i = 1; i < path.size(); ++i) {
        drag.carry(path[i], path.size() == 2 ? Motion::Glide : Motion::Jump);
        if (i == 1 && path.size() > 2) drag.let_page_follow(pick_up_patience);
    }
    drag.drop();
}

}  // namespace browser_agent
