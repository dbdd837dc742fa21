#include "agent/flow/failed_attempts.h"

#include <algorithm>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/files.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/flow/flow_step.h"
#include "agent/flow/passwords.h"
#include "agent/flow/pattern.h"

namespace browser_agent {
namespace {

bool is_same_action(const FlowStep& one, const FlowStep& other) {
    return one.action == other.action && one.places == other.places;
}

bool sends_form(const FlowStep& step, const FlowStep& previous) {
    const bool follows_entry = (previous.is<TypeAction>() && !submits_text(previous)) ||
                               previous.is<SelectDropdownAction>() || previous.is<UploadFileAction>() ||
                               previous.expect.checked.has_value();
    const bool presses_button = (step.is<ClickAction>() && step.places.at("target").role == "button") ||
                                (step.is<SendKeysAction>() && text_at(step.action, "keys") == "Enter");
    return submits_text(step) || (follows_entry && presses_button);
}

bool leads_on(const RecordedAction& first, const RecordedAction& second) {
    const auto place = [](const PageState& page) { return place_of(page.url, ""); };
    return second.after && place(second.before) != place(first.before) &&
           place(*second.after) != place(second.before) &&
           place(second.before) == place(first.after.value_or(first.before));
}

bool was_refused(const RecordedAction& recorded) {
    const bool met_error = recorded.after && recorded.after->http_error != 0 &&
                           (recorded.before.http_error == 0 || !recorded.evidence.requests.empty());
    return met_error || std::ranges::any_of(recorded.evidence.requests, [](const PageRequest& request) {
               return request.may_write() && request.state == PageRequest::State::Failed;
           });
}

}  // namespace

void leave_out_failed_attempts(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps) {
    const auto repeats = [&](std::size_t first, std::size_t second) {
        return !recording[first].was_replayed && !steps[first].action.is_null() && !steps[first].is(hand_over_action) &&
               is_same_action(steps[first], steps[second]);
    };
    for (std::size_t failed = 0; failed < steps.size(); ++failed) {
        if (!was_refused(recording[failed])) continue;
        std::size_t retry = failed + 1;
        while (retry < steps.size() && !repeats(failed, retry)) ++retry;
        if (retry == steps.size()) continue;

        if (steps[retry].expect.url.empty()) steps[retry].expect.url = steps[failed].expect.url;
        // The attempt reaches back as far as the retry repeats it, and ends with the way back from the error page.
        for (std::size_t back = 0; back <= failed && retry - back > failed && repeats(failed - back, retry - back);
             ++back)
            steps[failed - back] = {};
        if (FlowStep& next = steps[failed + 1]; failed + 1 < retry && next.role() == FlowRole::Retraces) next = {};
    }
}

void hand_over_second_sending(const std::vector<RecordedAction>& recording, std::vector<FlowStep>& steps) {
    std::vector<std::size_t> acting;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        if (steps[at].acts()) acting.push_back(at);
    }
    for (auto sent = acting.begin(); sent != acting.end(); ++sent) {
        const FlowStep& step = steps[*sent];
        if (recording[*sent].was_replayed || !sends_form(step, sent == acting.begin() ? step : steps[*(sent - 1)]))
            continue;
        for (auto later = sent + 1; later != acting.end(); ++later) {
            const FlowStep& next = steps[*later];
            const bool has_gone_back = next.role() == FlowRole::Retraces;
            const auto is_repeated = [&](std::size_t at) { return is_same_action(steps[at], next); };
            if (!has_gone_back && std::none_of(acting.begin(), sent + 1, is_repeated)) break;
            if (!is_repeated(*sent)) continue;
            // A like form that leads on to yet another page is the next of a wizard's.
            if (leads_on(recording[*sent], recording[*later])) break;
            steps[*(sent + 1)] = hand_over("The recorded run sent this form a second time, perhaps as a retry.");
            return;
        }
    }
}

void leave_out_sign_in(const std::vector<RecordedAction>& recording, const std::string& start_url,
                       std::vector<FlowStep>& steps) {
    const auto is_at_start = [&](const RecordedAction& recorded) {
        return place_of(recorded.before.url, "") == place_of(start_url, "");
    };
    const auto first = std::ranges::find_if(recording, is_at_start);
    const auto end = steps.begin() + (first - recording.begin());
    if (first != recording.end() && std::none_of(steps.begin(), end, uses_variable) &&
        std::any_of(steps.begin(), end, types_secret))
        std::fill(steps.begin(), end, FlowStep());
}

}  // namespace browser_agent
