#include "agent/code_mode/call.h"

#include <algorithm>

#include "agent/actions/handlers/files.h"
#include "agent/actions/handlers/keyboard.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/code_mode/limits.h"
#include "agent/dispatch/confirmation.h"
#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

constexpr std::size_t most_last_actions = 3;
constexpr std::size_t longest_words = 160;
constexpr std::size_t most_entered = 2000;

// Only a run keeps a record, and the names of the controls cost a call to the page.
std::string words_for(const Action& action, ProgramState& program, const Progress& progress) {
    if (program.dispatcher.journal == nullptr) return "";
    Observation named;
    try {
        if (!program.driver.context().current(progress)->dialog())
            add_controls_named_in(action, program.driver, named, progress);
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);  // Otherwise the action meets the same, and reports it.
    }
    return program.dispatcher.words_for(action, named);
}

void add_to_trace(const Outcome& outcome, const std::string& words, ProgramState& program) {
    ProgramEffects& effects = program.effects;
    effects.sent_input = effects.sent_input || outcome.sent_input;
    effects.failed_requests += outcome.failures.size();
    if (!outcome.user_answer.empty()) effects.user_answer = outcome.user_answer;
    const auto* typed = outcome.result_of<TypeAction>();
    if (typed != nullptr && effects.spoilt && effects.spoilt->field == typed->field &&
        program.trace.accepted_writes == program.writes_at_spoiling)
        effects.spoilt.reset();
    if (outcome.spoilt && !effects.spoilt) program.writes_at_spoiling = program.trace.accepted_writes;
    if (outcome.spoilt && !effects.spoilt) effects.spoilt = outcome.spoilt;

    ProgramTrace& trace = program.trace;
    trace.accepted_writes += std::ranges::count_if(outcome.requests, &PageRequest::is_accepted_write);
    if (outcome.error && !outcome.sent_input) return;
    ++trace.actions;
    if (trace.last_actions.size() == most_last_actions) trace.last_actions.erase(trace.last_actions.begin());
    trace.last_actions.push_back(shorten(words, longest_words) + (outcome.error ? " (failed)" : ""));
    for (const char* field : {"text", "url"}) {
        const std::string text = text_at(outcome.action.json(), field);
        if (!text.empty() && trace.entered.size() < most_entered) trace.entered.push_back(text);
    }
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
    program.dispatcher.admit_reading(progress);
    return wanted;
}

Outcome Call::perform(const Action& action, const Progress& limit) {
    const std::string words = words_for(action, program, limit);
    Outcome outcome = program.dispatcher.perform({.action = action, .words = words}, limit);
    add_to_trace(outcome, words, program);
    std::vector<std::string> followed = outcome.notices;
    if (const auto* upload = outcome.result_of<UploadFileAction>(); upload != nullptr && upload->is_doubtful())
        followed.push_back(outcome.summary.news);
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
