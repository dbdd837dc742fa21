#include "agent/code_mode/call.h"

#include <algorithm>

#include "agent/actions/handlers/pointer.h"
#include "agent/code_mode/limits.h"
#include "base/text.h"

namespace browser_agent::code_mode {

std::shared_ptr<Page> Call::tab() const {
    Context& context = program.driver.context();
    const int number = integer_at(fields, "tab");
    return number == 0 ? context.current(progress) : context.tab(number);
}

std::shared_ptr<Page> Call::enter_tab() const {
    auto wanted = tab();
    Context& context = program.driver.context();
    if (context.current(progress) != wanted) context.switch_to(wanted);
    program.dispatcher.admit_reading(progress);
    return wanted;
}

Outcome Call::perform(const Action& action, const Progress& limit) {
    Outcome outcome = program.dispatcher.perform({action}, limit);
    std::vector<std::string> followed = outcome.notices;
    std::ranges::move(request_sentences(outcome), std::back_inserter(followed));
    // Arriving at a page is nothing special.
    if (outcome.arrival && outcome.arrival->kind != Arrival::Kind::OtherPage)
        followed.push_back(arrival_text(*outcome.arrival));
    if (!followed.empty()) notes.push_back(join(followed, " "));
    if (outcome.error) throw Error(*outcome.error);
    sent_input = sent_input || outcome.sent_input;
    if (const auto* click = action.as<ClickAction>()) program.last_clicked = click->target.index.value_or(0);
    return outcome;
}

Clock::time_point Call::deadline() {
    if (deadline_) return *deadline_;
    const auto longest = static_cast<double>(limits::longest_wait.count());
    const double wait =
        fields.contains("timeoutMs") ? number_at(fields, "timeoutMs") : static_cast<double>(default_wait_.count());
    if (wait < 1 || wait > longest) throw Error(Code::InvalidAction, "timeoutMs takes 1 to {}.", longest);
    // A wait that the worker has put together from several operations has one deadline.
    const double spent = std::clamp(number_at(fields, "spentMs"), 0.0, wait);
    return deadline_.emplace(Clock::now() + Duration(static_cast<int>(wait - spent)));
}

std::nullopt_t Call::wait_or_fail(const Error& reason) {
    if (Clock::now() >= deadline()) throw Error(reason);
    return std::nullopt;
}

}  // namespace browser_agent::code_mode
