#include "agent/batch/start_gate.h"

#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr int most_pauses = 3;

Code code_for(Cause cause) {
    if (cause == Cause::Browser) return Code::BrowserUnavailable;
    return cause == Cause::Model ? Code::ModelUnavailable : Code::ResourceLimit;
}

}  // namespace

StartGate::Pass StartGate::enter(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (true) {
        Progress(0ms, stop).check_stop();
        if (streak_.pauses > most_pauses) {
            throw Error(code_for(streak_.cause),
                        "{}: {} in a row failed that way, also after {} pauses, so no more are started. Put that "
                        "right, or raise --failures-in-a-row if the rows themselves are at fault.",
                        words_for(streak_.cause), counted(streak_.failures, "job"), most_pauses);
        }
        if (streak_.paused_until && !std::exchange(streak_.is_pause_told, true)) {
            log_.warn("{}: {} in a row failed that way. Pausing for {:g} s, and then trying one more.",
                      words_for(streak_.cause), counted(streak_.failures, "job"),
                      std::chrono::duration<double>(pause_length()).count());
        }
        const auto has_changed = [this, seen = changes_] { return changes_ != seen; };
        const auto due = std::max(next_start_, streak_.paused_until.value_or(next_start_));
        if (streak_.paused_until && is_trial_under_way_) {
            changed_.wait(lock, stop, has_changed);
        } else if (Clock::now() < due) {
            changed_.wait_until(lock, stop, due, has_changed);
        } else {
            break;
        }
    }
    next_start_ = Clock::now() + rules_.interval;
    if (!streak_.paused_until) return {};
    is_trial_under_way_ = true;
    const auto end_trial = [this] {
        const std::scoped_lock relock(mutex_);
        is_trial_under_way_ = false;
        ++changes_;
        changed_.notify_all();
    };
    return {.is_trial = true, .ending = on_release(end_trial)};
}

void StartGate::note(const Pass& pass, const Json& result) {
    const std::scoped_lock lock(mutex_);
    const bool is_paused = streak_.paused_until.has_value();
    const bool succeeded = flag_at(result, "success");
    const Cause cause = succeeded ? Cause::Other : cause_of(result);
    const bool differs = succeeded || cause != streak_.cause || streak_.failures == 0;
    // A job that began before the pause says little about how things stand now.
    if (streak_.pauses > most_pauses || (is_paused && !pass.is_trial && differs)) return;
    if (differs) {
        if (streak_.is_pause_told) log_.info("The pause is over, and the jobs go on.");
        streak_ = {.cause = cause, .site = start_site_of(result)};
    }
    if (!succeeded) ++streak_.failures;
    if (streak_.site != start_site_of(result)) streak_.site.clear();
    if (is_paused && !differs ? pass.is_trial : is_too_long(streak_)) {
        ++streak_.pauses;
        streak_.paused_until = Clock::now() + pause_length();
        streak_.is_pause_told = false;
    }
    ++changes_;
    changed_.notify_all();
}

bool StartGate::is_too_long(const Streak& streak) const {
    // Among rows that each name a site of their own, a few dead sites are nothing unusual.
    const bool is_of_one_thing = !streak.site.empty() || streak.cause == Cause::Browser || streak.cause == Cause::Model;
    const int most = rules_.failures_in_a_row.value_or(
        is_common_to_rows(streak.cause) && is_of_one_thing ? most_common_failures : most_row_failures);
    return most > 0 && streak.failures >= most;
}

Duration StartGate::pause_length() const {
    Duration length = rules_.first_pause;
    for (int pause = 1; pause < streak_.pauses; ++pause) length *= 3;
    return length;
}

}  // namespace browser_agent
