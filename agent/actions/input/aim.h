// From a target to a point that is known to reach it, and a click that lands there or nowhere.
#pragma once

#include "agent/actions/action_scope.h"

namespace browser_agent {

enum class IfDisabled : std::uint8_t { Refuse, Proceed };

// Decides the part: the one that reacts, the grip of an item, or the middle.
enum class Purpose : std::uint8_t { Press, PickUp, Drop };

// Scrolls only if it must. Throws NotActionable, naming what is in the way.
[[nodiscard]] ViewPoint aim_at(ActionScope& scope, const Target& target, IfDisabled if_disabled,
                               Purpose purpose = Purpose::Press);

// Nothing if it would take scrolling.
[[nodiscard]] std::optional<ViewPoint> point_in_view(ActionScope& scope, const Target& target,
                                                     Purpose purpose = Purpose::Press);

// Whether the target is now elsewhere than at the point. One that is covered or gone has not moved.
[[nodiscard]] bool has_moved_from(ActionScope& scope, const Target& target, ViewPoint point);

// Moves the pointer onto the target, and after it if it moves away as the pointer arrives. Returns where it rests.
ViewPoint move_onto(ActionScope& scope, const Target& target, IfDisabled if_disabled, Purpose purpose);

// Keeps the pointer on a target that may move. Ends early, with false, if the target is gone, covered or out of view.
[[nodiscard]] bool stay_on(ActionScope& scope, const Target& target, Duration length);

struct StateAfterClick {
    std::optional<bool> checked;  // Nothing if it is no toggle.
    bool is_open_select = false;
};

// Nothing if the element is gone, or its page cannot answer.
[[nodiscard]] std::optional<StateAfterClick> state_after_click(const Element& element, const Progress& progress);

// Pressed: the target moved away by itself before the button came up, and so got no whole click.
enum class Landing : std::uint8_t { Clicked, Pressed };

Landing click_on(ActionScope& scope, const Target& target, const Click& click = {});

}  // namespace browser_agent
