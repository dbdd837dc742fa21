#include "agent/dispatch/dispatcher.h"

#include "agent/actions/handlers/navigation.h"
#include "agent/dispatch/confirmation.h"
#include "agent/record/action_words.h"
#include "agent/task/web_address.h"
#include "cdp/web_page.h"

namespace browser_agent {
namespace {

// Looking again covers every frame and outlives navigations, as no observer in one document could.
constexpr Duration poll_interval = 100ms;

const Observation& seen_in(const ActionRequest& request) {
    static const Observation nothing;
    return request.seen == nullptr ? nothing : *request.seen;
}

// An outcome repeats its writer's words, and those can hold a secret.
Outcome redacted(Outcome outcome, const Redactor& redactor) {
    outcome.action = outcome.action.redacted(redactor);
    outcome.summary = {redactor.redact(outcome.summary.echo), redactor.redact(outcome.summary.news)};
    for (std::string& notice : outcome.notices) notice = redactor.redact(notice);
    if (outcome.arrival) outcome.arrival->url = redactor.redact(outcome.arrival->url);
    if (auto& error = outcome.error)
        error = Error(error->code(), "{}", redactor.redact(error->what())).with(error->committed());
    if (outcome.verdict) outcome.verdict->result = redactor.redact_json(outcome.verdict->result);
    return outcome;
}

}  // namespace

Outcome Dispatcher::perform(const ActionRequest& request, const Progress& progress) const {
    const auto start = Clock::now();
    return concluded(attempt(request, progress), request, start);
}

Outcome Dispatcher::perform_when_ready(const ActionRequest& outline, const std::function<void(ActionRequest&)>& prepare,
                                       Duration timeout, const Progress& progress) const {
    const auto start = Clock::now();
    const Progress waiting = progress.within(timeout);
    for (ActionRequest request = outline;; progress.pause(poll_interval)) {
        const bool is_last_try = waiting.expired();
        Outcome outcome{.action = outline.action};
        try {
            prepare(request);
            if (resources.options.confirm && !request.is_confirmed && request.why_skipped.empty()) {
                if (auto refusal = confirm({&request.action, 1}, request.words, seen_in(request), progress))
                    return concluded(std::move(*refusal), request, start);
                request.is_confirmed = true;
                prepare(request);  // The page had all that time to change.
            }
            outcome = attempt(request, progress);
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            outcome.error = error;
        }
        if (!outcome.error || !is_transient(*outcome.error) || is_last_try)
            return concluded(std::move(outcome), request, start);
    }
}

bool Dispatcher::is_transient(const Error& error) const {
    const Code code = error.code();
    const bool is_of_page = code == Code::NotFound || code == Code::NotUnique || code == Code::StaleElement ||
                            code == Code::NotActionable || code == Code::PageChanged;
    const auto tab = driver.context().current_if_any();
    // An open dialog holds the page still, so waiting would change nothing.
    return is_of_page && error.committed() == Committed::No && !(tab && tab->dialog());
}

std::optional<Outcome> Dispatcher::confirm(std::span<const Action> actions, const std::string& goal,
                                           const Observation& seen, const Progress& progress) const {
    return resources.options.confirm ? ask_to_confirm(actions, goal, seen, resources, progress) : std::nullopt;
}

// A document may be there without having passed the gate: in a tab that was claimed, or from before a block.
void Dispatcher::admit_reading(const Progress& progress) const {
    if (gate == nullptr) return;
    gate->wait_for_answers(progress);
    for (const Frame& frame : driver.context().current(progress)->frames()) {
        if (frame.failed) continue;  // It has the site's address, but shows the browser's own error page.
        require_web_page(frame);
        try {
            gate->require(frame.url, progress);
        } catch (const Error& error) {
            if (error.code() != Code::ApprovalDenied || frame.parent_id.empty()) throw;
            throw Error(error.code(), "{} This tab has a frame of it: reload to drop that.", error.what());
        }
    }
}

std::string Dispatcher::words_for(const Action& action, const Observation& seen) const {
    return plain_words(action.redacted(resources.secrets.redactor()).json(), seen);
}

Outcome Dispatcher::attempt(const ActionRequest& request, const Progress& progress) const {
    const Action& action = request.action;
    if (!request.why_skipped.empty()) return {.action = action, .summary = {.news = request.why_skipped}};
    if (journal != nullptr && request.is_journaled) {
        const Observation& seen = seen_in(request);
        journal->acting(request.words.empty() ? words_for(action, seen) : request.words, action,
                        marks_of(action, seen, request.view_size.value_or(seen.viewport)));
    }
    try {
        admit(action, progress);
        if (resources.options.confirm && !request.is_confirmed && action.spec().changes_by_itself()) {
            if (auto refusal = confirm({&action, 1}, "", controls_named_in(action, driver, progress), progress))
                return std::move(*refusal);
        }
        if (before_action) before_action(action, progress);
    } catch (const Error& error) {
        return {.action = action, .error = error};
    }
    const ProgramHook hook = [this](ActionScope& scope) { return run_program(*this, scope); };
    Outcome outcome = driver.perform(action, request.view_size, run_program ? hook : nullptr, progress);
    if (!is_in_program) driver.preview_downloads(outcome, progress);
    if (gate == nullptr) return outcome;
    try {
        gate->wait_for_answers(progress);
    } catch (const Error& error) {
        outcome.error = error.with(outcome.sent_input ? Committed::Yes : Committed::No);
    }
    // The tab counts the loads that were refused, and does not know by whom.
    const auto refusal = gate->take_refusal();
    if (refusal && outcome.error && outcome.error->code() == Code::DomainBlocked) outcome.error = refusal;
    return outcome;
}

void Dispatcher::admit(const Action& action, const Progress& progress) const {
    action.require_valid(resources);
    if (gate == nullptr) return;
    gate->begin_action();
    if (const auto* navigate = action.as<NavigateAction>()) {
        // The gate would hold it too, but the person's time would then count against the page's.
        const std::string url = web_address(navigate->url);
        driver.context().require_allowed(url);
        gate->require(url, progress);
    } else if (action.spec().effect != Effect::ChangesBrowser && action.as<SwitchTabAction>() == nullptr) {
        admit_reading(progress);
    }
    std::ignore = gate->take_refusal();
}

Outcome Dispatcher::concluded(Outcome outcome, const ActionRequest& request, Clock::time_point start) const {
    outcome = redacted(std::move(outcome), resources.secrets.redactor());
    outcome.is_in_program = is_in_program;
    // A program tries again many times a second, and reports the failure that it ends with.
    const bool may_be_tried_again = is_in_program && outcome.error && is_transient(*outcome.error);
    if (journal != nullptr && request.is_journaled && !may_be_tried_again) {
        journal->acted(request.words.empty() ? words_for(request.action, seen_in(request)) : request.words, outcome,
                       elapsed_since(start));
    }
    return outcome;
}

void require_run_alive(const Outcome& outcome, const Progress& progress) {
    if (outcome.error && outcome.error->ends_run()) throw Error(*outcome.error);
    progress.check();
}

}  // namespace browser_agent
