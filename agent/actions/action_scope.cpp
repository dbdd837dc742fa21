#include "agent/actions/action_scope.h"

namespace browser_agent {

void ActionScope::begin_change() {
    changed_tab_ = tab();
    if (!settler_) settler_.emplace(context);
    settler_->expect_input(changed_tab_, progress);
    is_settled_ = false;
}

void ActionScope::commit_change() {
    begin_change();
    outcome.sent_input = true;
}

Input ActionScope::input() {
    commit_change();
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
