#include "agent/loop/patience.h"

#include "agent/actions/handlers/search.h"

namespace browser_agent {
namespace {

// Both count from the last change of the page. A spinner can turn for ever.
constexpr Duration with_signs_of_work = 5min;
// Many a page says "Running" in words alone, and shows nothing more until the result is there.
constexpr Duration without_signs = 45s;
// Shorter waits would use up the run's steps in that time.
constexpr Duration shortest_earnest_wait = 2s;

}  // namespace

void Patience::observed(const Observation& observation, bool follows_input, Clock::time_point now) {
    if (!observation.is_unchanged || (follows_input && observation.under_way.is_any())) last_change_ = now;
    if (follows_input) input_had_effect_ = input_had_effect_ || !observation.is_unchanged;
}

bool Patience::excuses(std::span<const Action> actions, const Observation& observation, Clock::time_point now) const {
    Duration waited{};
    for (const Action& action : actions) {
        if (action.spec().changes_something()) return false;
        if (const auto* wait = action.as<WaitAction>()) waited += wait->length();
    }
    if (observation.dialog || waited == 0ms) return false;
    if (observation.under_way.is_any()) return now < last_change_ + with_signs_of_work;
    const bool may_be_at_work = input_had_effect_ || observation.under_way.traffic.is_listening;
    return may_be_at_work && waited >= shortest_earnest_wait && now < last_change_ + without_signs;
}

}  // namespace browser_agent
