#include "agent/script/call.h"

#include <algorithm>

#include "agent/script/limits.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

// What followed the action, such as an alert, a download or a blocked load. Arriving at a page is nothing special.
std::string consequences_of(const Outcome& outcome) {
    const std::string rest = outcome.output.substr(outcome.own_output.size());
    return std::string(trim(outcome.moved_on ? rest.substr(0, rest.rfind("Now on ")) : rest));
}

}  // namespace

std::shared_ptr<Page> Call::tab() const {
    Context& context = program.driver.context();
    const int number = integer_at(fields, "tab");
    return number == 0 ? context.current(progress) : context.tab(number);
}

std::shared_ptr<Page> Call::enter_tab() const {
    auto wanted = tab();
    Context& context = program.driver.context();
    if (context.current(progress) != wanted) context.switch_to(wanted);
    program.host.admit_reading(progress);
    return wanted;
}

Outcome Call::perform(const Json& action, const Progress& limit) {
    Outcome outcome = program.host.perform(action, limit);
    if (std::string note = consequences_of(outcome); !note.empty()) notes.push_back(std::move(note));
    if (outcome.error) throw Error(*outcome.error);
    sent_input = sent_input || outcome.sent_input;
    if (text_at(action, "action") == "click") program.last_clicked = integer_at(action, "index");
    return outcome;
}

Json Call::action(std::string_view name, const std::vector<std::string>& field_names) const {
    Json written{{"action", name}};
    for (const std::string& field : field_names) {
        if (const Json& value = member(fields, field); !value.is_null()) written[field] = value;
    }
    return written;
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
