#include "agent/actions/action_scope.h"

#include <cmath>

namespace browser_agent {

ViewPoint ActionScope::view_point(const Json& place) const {
    const double x = number_at(place, "x");
    const double y = number_at(place, "y");
    if (x < 0 || y < 0 || x > points_.width || y > points_.height) {
        throw Error(Code::InvalidAction, "({},{}) is outside the view, which ends at ({},{}).", x, y, points_.width,
                    points_.height);
    }
    if (observer.is_outdated(progress))
        throw Error(Code::PageChanged, "The page that this point was on has been left.");
    const Size viewport = tab()->viewport();
    return {std::min(std::round(x * viewport.width / points_.width), viewport.width - 1.0),
            std::min(std::round(y * viewport.height / points_.height), viewport.height - 1.0)};
}

void ActionScope::begin_change() {
    changed_tab_ = tab();
    if (!settler_) settler_.emplace(context);
    settler_->expect_input(changed_tab_, progress);
    is_settled_ = false;
}

Input ActionScope::input() {
    begin_change();
    outcome.sent_input = true;
    return {tab(), input_style, progress};
}

Input ActionScope::uncommitted_input() {
    begin_change();
    return {tab(), input_style, progress};
}

void ActionScope::settle() {
    if (settler_ && !std::exchange(is_settled_, true)) settler_->wait(progress);
}

}  // namespace browser_agent
