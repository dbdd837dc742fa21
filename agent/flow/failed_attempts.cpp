#include "agent/flow/failed_attempts.h"

#include <set>

#include "agent/flow/pattern.h"

namespace browser_agent {

bool asks_to_retry(std::string_view text) {
    return has_words(text, "try again") || has_words(text, "please retry") || has_words(text, "went wrong");
}

void leave_out_failed_attempts(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps) {
    const auto repeats = [&](std::size_t first, std::size_t second) {
        return !recording[first].was_replayed && !steps[first].action.is_null() && !steps[first].is(hand_over_action) &&
               steps[first].action == steps[second].action && steps[first].places == steps[second].places;
    };
    std::set<std::size_t> retries;
    for (std::size_t failed = 0; failed < steps.size(); ++failed) {
        // A notice that was there already says nothing of this step, unless the step is the retry that it asked for.
        const RecordedAction& recorded = recording[failed];
        if (!recorded.retry_asked_after || (recorded.retry_asked_before && !retries.contains(failed))) continue;
        std::size_t retry = failed + 1;
        while (retry < steps.size() && !repeats(failed, retry)) ++retry;
        if (retry == steps.size()) continue;
        retries.insert(retry);

        if (steps[retry].expect.url.empty()) steps[retry].expect.url = steps[failed].expect.url;
        // The attempt reaches back as far as the retry repeats it, and ends with the way back from the error page.
        for (std::size_t back = 0; back <= failed && retry - back > failed && repeats(failed - back, retry - back);
             ++back)
            steps[failed - back] = {};
        if (FlowStep& next = steps[failed + 1]; failed + 1 < retry && (next.is("back") || next.is("reload"))) next = {};
    }
}

}  // namespace browser_agent
