#include "agent/batch/job_runner.h"

#include "agent/actions/handlers/navigation.h"
#include "agent/batch/outage.h"
#include "agent/start.h"

namespace browser_agent {
namespace {

constexpr int most_tries = 3;
constexpr int most_model_failures_in_a_row = 3;

// An address that fails to load may still have been asked for, and so may anything when time or the browser ends.
bool was_turned_down(const Outcome& outcome) {
    const auto& error = outcome.error;
    return error && error->committed() == Committed::No && !error->ends_run() && error->code() != Code::Timeout &&
           (outcome.action.spec().effect == Effect::Changes || error->code() == Code::NotFound);
}

// Jobs run side by side, so each line says whose it is.
Log log_of(const Job& job, const Log& log) {
    return {LogLevel::Debug, [log, id = job.id](LogLevel level, std::string_view text) {
                if (level == LogLevel::Debug) log.debug("Job {}: {}", id, text);
                if (level == LogLevel::Info) log.info("Job {}: {}", id, text);
                if (level == LogLevel::Warn) log.warn("Job {}: {}", id, text);
                if (level == LogLevel::Error) log.error("Job {}: {}", id, text);
            }};
}

}  // namespace

JobRunner::JobRunner(Resources resources, Models models, FlowSettings flows, const JobRules& rules,
                     RunListener listener)
    : resources_(std::move(resources)),
      models_(std::move(models)),
      listener_(std::move(listener)),
      browsers_(resources_.options, resources_.environment),
      flows_(std::move(flows), resources_.log),
      step_wait_(rules.step_wait),
      gate_(rules.starts, resources_.log),
      login_(resources_.storage_state) {}

JobReport JobRunner::run(const Job& job, const JobControls& controls) {
    if (job.may_have_acted && job.at_most_once) {
        JobReport held = give_up(job, Error(Code::OutcomeUnknown,
                                            "An earlier try was cut short and may have acted, so the job is held "
                                            "back. Check the site. --no-at-most-once runs it again."));
        held.result["heldBack"] = true;
        return held;
    }
    JobReport report{.may_have_acted = job.may_have_acted};
    try {
        run_until_settled(job, controls, report);
    } catch (const Error& error) {
        report.obstacle = error;
    }
    return report;
}

JobReport JobRunner::give_up(const Job& job, const Error& reason) const {
    const RunResult result{.name = resources_.options.name,
                           .task = resources_.secrets.redactor().redact(job.task.words()),
                           .result = reason.what(),
                           .error = reason.code()};
    return {.result = result, .may_have_acted = job.may_have_acted};
}

void JobRunner::run_until_settled(const Job& job, const JobControls& controls, JobReport& report) {
    const FlowCache::Lease lease = flows_.acquire(job.task.text, controls.closing);
    const StartGate::Pass pass = gate_.enter(controls.closing);
    const Progress starting(resources_.options.timeout, controls.closing);
    starting.check_stop();
    if (!lease.offline) controls.shared_budget.check(starting);
    if (job.may_have_acted) resources_.log.warn("Job {} may have acted in an earlier try, and is run again.", job.id);

    Try last;
    int tries = 0;
    do {
        last = try_once(job, lease, controls);
        report.usage += last.run.result.usage;
    } while (last.lost_browser && !last.acted && ++tries < most_tries && !controls.stop.stop_requested());

    RunResult& result = last.run.result;
    if (last.run.lesson) flows_.learn_from(job.id, job.task.text, *last.run.lesson);
    report.may_have_acted = job.may_have_acted || (last.acted && !result.success());
    report.obstacle = obstacle_shown_by(last);
    const bool never_began = report.obstacle && !last.acted && report.usage.calls == 0;
    if (never_began || result.stop_reason == StopReason::Interrupted) return;
    result.usage = report.usage;
    report.result = result;
    gate_.note(pass, report.result);
}

JobRunner::Try JobRunner::try_once(const Job& job, const FlowCache::Lease& lease, const JobControls& controls) {
    Try attempt;
    std::shared_ptr<Browser> browser;
    const auto borrow = [&](const Progress& progress) -> Browser& {
        attempt.got_no_browser = true;
        browser = browsers_.borrow(progress);
        attempt.got_no_browser = false;
        controls.before_start();
        return *browser;
    };
    // Opening the start page is taken to be harmless. Any later address might be one that confirms or cancels
    // something.
    bool is_first_action = true;
    const auto may_change_site = [&](const Action& action) {
        const bool opens_start_page = is_first_action && action.as<NavigateAction>() != nullptr &&
                                      !opening_actions(job.task, resources_.options, lease.flow.get()).empty();
        return action.spec().changes_by_itself() && !opens_start_page;
    };
    JobLogin login(login_, job.task.variables);
    bool has_told = false;
    const auto admit = [&](const Action& action, const Progress& progress) {
        login.before_action(action, url_to_open(job.task, resources_.options, lease.flow.get()), progress);
        if (has_told || !may_change_site(action)) return;
        controls.before_acting(progress);
        has_told = true;
    };
    const auto watch = [&](const RunEvent& event) {
        if (listener_) listener_(event);
        if (const auto* ended = std::get_if<RunEnded>(&event)) login.finish(ended->run);
        if (const auto* call = std::get_if<ModelCalled>(&event); call && call->failure.empty())
            model_has_answered_ = true;
        const auto* acted = std::get_if<Acted>(&event);
        if (acted == nullptr) return;
        if (has_told && may_change_site(acted->outcome.action) && !was_turned_down(acted->outcome))
            attempt.acted = true;
        is_first_action = false;
        resources_.log.debug("Job {}: {}", job.id, acted->words);
    };
    // A model that has never answered is more likely a wrong address than an outage.
    const OutageRules outage{.is_worth_waiting = [&] { return attempt.acted || model_has_answered_; },
                             .on_outlasted = [&] { attempt.outwaited_model = true; },
                             .log = resources_.log};
    RunSetup setup{.resources = resources_,
                   .models = with_patience(outage, with_budget(controls.shared_budget, models_)),
                   .browser = borrow,
                   .listener = watch,
                   .before_action = admit,
                   .on_browser_ready = [&](const Dispatcher& dispatcher) { login.attach(dispatcher); },
                   .sandbox = &sandbox_};
    setup.resources.storage_state = login.state();
    setup.resources.log = log_of(job, resources_.log);
    FlowUse use{.replay = lease.flow.get(), .offline = lease.offline, .records = lease.teaches};
    if (step_wait_) use.timeout = *step_wait_;
    attempt.run = run_task(job.task, use, setup, controls.stop);
    if (login.has_taken_over()) attempt.run.lesson.reset();  // Its steps hold the start of a sign-in, and no end.
    attempt.lost_browser = attempt.run.result.error == Code::BrowserUnavailable;
    if (attempt.lost_browser) browsers_.retire(browser);
    return attempt;
}

std::optional<Error> JobRunner::obstacle_shown_by(const Try& last) {
    const RunResult& run = last.run.result;
    const auto obstacle = [&](Code code) { return Error(code, "{}", run.result.get<std::string>()); };
    if (last.outwaited_model) return obstacle(Code::ModelUnavailable);
    if (run.error == Code::ModelUnavailable) {
        // A model that has worked may only have been unable to take this job's page.
        if (!model_has_answered_ || ++model_failures_in_a_row_ >= most_model_failures_in_a_row)
            return obstacle(Code::ModelUnavailable);
    } else if (run.usage.calls > 0) {
        model_failures_in_a_row_ = 0;
    }
    if (run.stop_reason == StopReason::Interrupted) return obstacle(Code::Interrupted);
    if (run.stop_reason == StopReason::Budget) return obstacle(Code::BudgetSpent);
    if (run.error && (last.got_no_browser || run.error == Code::FileSystem)) return obstacle(*run.error);
    return std::nullopt;
}

}  // namespace browser_agent
