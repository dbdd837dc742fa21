#include "agent/batch/shared_login.h"

#include <algorithm>

#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/navigation.h"
#include "agent/batch/failure_cause.h"
#include "base/text.h"
#include "cdp/storage/login_merge.h"

namespace browser_agent {
namespace {

constexpr Duration longest_wait_for_sign_in = 5min;
constexpr Duration reading_limit = 30s;
// A shorter value is part of many a text by chance.
constexpr std::size_t shortest_telling_value = 3;

// A cookie whose life was only lengthened is the same login.
bool has_new_values(const StorageChange& change) {
    const auto values_in = [](StorageState state) {
        for (Cookie& cookie : state.cookies) cookie.expires.reset();
        std::erase_if(state.origins, [](const auto& origin) { return origin.second.empty(); });
        return state.text();
    };
    return values_in(change.before) != values_in(change.after);
}

}  // namespace

SharedLogin::State SharedLogin::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

SharedLogin::Answer SharedLogin::ask(const State& own, const Progress& progress) {
    std::unique_lock lock(mutex_);
    const bool is_free =
        changed_.wait_until(lock, progress.stop_token(), progress.within(longest_wait_for_sign_in).deadline(),
                            [&] { return !is_signing_in_ || !takes_turns_; });
    progress.check();
    if (!is_free || !takes_turns_) return {};
    if (state_ != own) return {.newer = state_};
    is_signing_in_ = true;
    const auto end_turn = [this] {
        const std::scoped_lock relock(mutex_);
        is_signing_in_ = false;
        changed_.notify_all();
    };
    return {.turn = on_release(end_turn)};
}

void SharedLogin::update(const StorageChange& change) {
    const std::scoped_lock lock(mutex_);
    state_ = std::make_shared<const StorageState>(with_changes(*state_, change.before, change.after));
}

void SharedLogin::stop_taking_turns() {
    const std::scoped_lock lock(mutex_);
    takes_turns_ = false;
    changed_.notify_all();
}

void JobLogin::before_action(const Action& action, const std::string& start_url, const Progress& progress) {
    const auto* typing = action.as<TypeAction>();
    if (typing == nullptr || !state_ || stage_ != Stage::NoSecretYet) return;
    if (!dispatcher_->resources.secrets.has_placeholder(typing->text)) {
        last_text_was_of_row_ = has_value_of_row(typing->text);
        return;
    }
    // The row may name the account, and other rows must not be done in that one.
    if (last_text_was_of_row_) {
        stage_ = Stage::SignsInForItself;
        return;
    }
    if (has_taken_over_) shared_.stop_taking_turns();
    SharedLogin::Answer answer = shared_.ask(state_, progress);
    if (!answer.newer || start_url.empty()) {
        stage_ = Stage::SignsInForAll;
        turn_ = std::move(answer.turn);
        return;
    }
    state_ = std::move(answer.newer);
    has_taken_over_ = true;
    dispatcher_->driver.login().take_cookies_of(*state_, progress);
    // Not the page that is open, which may be the answer to a form.
    require_run_alive(dispatcher_->perform(
                          {.action = NavigateAction{start_url}, .is_confirmed = true, .is_journaled = false}, progress),
                      progress);
    throw Error(Code::PageChanged,
                "Nothing was typed. Another job has just signed in, so this one got that login and is back on its "
                "start page. Go on with what is left of the task, and sign in only if the page still asks for it.");
}

void JobLogin::finish(const RunResult& result) {
    const Cleanup turn = std::move(turn_);
    if (stage_ != Stage::SignsInForAll || result.stop_reason == StopReason::Interrupted) return;
    if (!result.success() && is_common_to_rows(cause_of(result))) return;
    const Log& log = dispatcher_->resources.log;
    try {
        const StorageChange change = dispatcher_->driver.login().change(Progress(reading_limit));
        if (has_new_values(change)) {
            shared_.update(change);
            if (turn.use_count() > 0) log.info("A job has signed in, and the others use its login.");
        } else if (result.success()) {
            shared_.stop_taking_turns();
        }
    } catch (const Error& error) {
        log.warn("A job's login could not be passed on to the others. {}", error.what());
    }
}

bool JobLogin::has_value_of_row(const std::string& text) const {
    return std::ranges::any_of(row_, [&](const auto& variable) {
        const std::string_view value = trim(variable.second);
        return value.size() >= shortest_telling_value ? contains(text, value) : !value.empty() && trim(text) == value;
    });
}

}  // namespace browser_agent
