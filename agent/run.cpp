#include "agent/run.h"

#include "agent/code_mode/program_runner.h"
#include "agent/cut_values.h"
#include "agent/dispatch/run_gate.h"
#include "agent/flow/flow_file.h"
#include "agent/flow/flow_runner.h"
#include "agent/loop/loop.h"
#include "agent/metered_model.h"
#include "agent/resume/checkpoint.h"
#include "agent/resume/reopening.h"
#include "agent/resume_setup.h"
#include "agent/run_video.h"
#include "agent/start.h"
#include "agent/takeover.h"

namespace browser_agent {
namespace {

// For the last picture, which is taken even if the run's own time is up or its stop was requested, but then in haste.
constexpr Duration final_picture_timeout = 8s;
constexpr Duration hasty_final_picture_timeout = 2s;

Journal::Ending ending_for(const Error& error, const Options& options, const Progress& progress) {
    if (error.code() == Code::Interrupted) return {StopReason::Interrupted, error.what()};
    if (error.code() == Code::BudgetSpent) return {StopReason::Budget, error.what()};
    if (progress.expired()) {
        return {StopReason::Timeout, fmt::format("The task was not finished in {} s. Raise --timeout to allow more.",
                                                 std::chrono::duration<double>(options.timeout).count())};
    }
    return {StopReason::Error, error.what(), error.code()};
}

Journal::FinalState final_state(const Dispatcher& dispatcher, const RunSetup& setup, const Progress& run) {
    Driver& driver = dispatcher.driver;
    Journal::FinalState state{.url = driver.url()};
    try {
        const bool is_in_haste = run.expired() || run.stop_token().stop_requested();
        const Progress picture_limit(is_in_haste ? hasty_final_picture_timeout : final_picture_timeout);
        dispatcher.admit_reading(picture_limit);
        state.picture = driver.last_screenshot(picture_limit);
    } catch (const Error&) {
        state.picture.reset();  // The browser is gone, or the page is past answering or not to be read.
    }
    state.login_not_saved = setup.borrowed ? driver.login().save() : driver.login().close();
    DownloadRecord downloads = driver.context().downloads();
    state.files = driver.files().written();
    state.downloads = std::move(downloads.saved);
    state.unfinished_downloads = std::move(downloads.unfinished);
    return state;
}

// Does the actions that come before any other. Returns whether all went well.
bool do_opening_actions(const RunScope& run, const std::vector<Action>& actions) {
    return std::ranges::all_of(actions, [&](const Action& action) {
        const Outcome outcome = run.dispatcher.perform({.action = action, .is_confirmed = true}, run.progress);
        require_run_alive(outcome, run.progress);
        run.conversation.add_outcome(run.dispatcher.words_for(action, {}), outcome);
        return !outcome.error;
    });
}

// A run that never began is opened as it would have been.
void go_on(const RunScope& run, const Resumption& resumed) {
    if (resumed.earlier.has_acted || !resumed.new_start_url.empty()) return reopen(run, resumed);
    std::vector<Action> actions;
    for (const Json& written : resumed.point.opening_actions) actions.push_back(Action::read(written, run.resources));
    do_opening_actions(run, actions);
}

Asker asker_for(const Task& task, const FlowUse& use, const Resumption* resumed) {
    if (resumed != nullptr)
        return {"browser-agent resume", resumed->further_task.empty() ? task.words() : resumed->further_task};
    return {use.replay != nullptr ? "browser-agent replay" : "browser-agent run", task.words()};
}

struct Work {
    Journal::Ending ending;
    std::optional<Lesson> lesson;
};

Work work(const RunScope& run, const Task& task, const FlowUse& use, bool is_open, Model* model) {
    Work done;
    if (use.replay == nullptr && !use.records && !use.offline) {
        done.ending = Loop(run, task, *model).run(FirstLook::WithPicture);
    } else {
        FlowRunner runner(run, task, use, url_to_open(task, run.resources.options, use.replay));
        done.ending = runner.run(is_open, model);
        if (done.ending.reason == StopReason::Done) done.lesson = runner.lesson();
    }
    done.ending = unless_value_was_cut(std::move(done.ending), run.journal.so_far(), task.variables);
    if (done.ending.reason != StopReason::Done) done.lesson.reset();
    return done;
}

}  // namespace

RunOutput run_task(const RunRequest& request, Options options, const Host& host) {
    const FlowUse& flows = request.flows;
    const Resumption* resumed = request.resumed;
    // Here the whole request is the operator's, so wherever it starts is where its secrets belong.
    if (!request.task.start_url.empty()) options.start_url = request.task.start_url;
    if (options.start_url.empty() && flows.replay != nullptr) options.start_url = flows.replay->start_url;
    if (resumed == nullptr) std::ignore = opening_actions(request.task, options, flows.replay);
    std::optional<Browser> browser;
    RunSetup setup{.resources = resumed != nullptr ? resources_to_resume(*resumed, options, host)
                                                   : prepare_resources(options, host, request.task.text),
                   .models = request.models.value_or(Models()),
                   .listener = request.listener,
                   .is_alone = true,
                   .resumed = resumed,
                   .wants_takeover = host.wants_takeover};
    setup.resources.keeps_login = host.given && keeps_login(options);
    if (flows.replay != nullptr) check_flow(*flows.replay, setup.resources);
    if (!request.models && !flows.offline) {
        setup.models = open_models(options, host.environment, host.log, host.ask, Progress(setup_limit, host.stop),
                                   resumed != nullptr ? resumed->earlier.result.usage : Usage());
    }
    setup.browser = [&](const Progress& progress) -> Browser& {
        return browser.emplace(options, setup.resources.environment, progress);
    };
    return run_task(request.task, flows, setup, host.stop);
}

RunOutput run_task(const Task& task, const FlowUse& use, const RunSetup& setup, const std::stop_token& stop) {
    const Options& options = setup.resources.options;
    const Resumption* resumed = setup.resumed;
    Progress progress(options.timeout, stop);
    Resources resources = setup.resources;
    if (resumed == nullptr) resources.secrets = with_address_passwords(resources.secrets, task, options, use.replay);
    const std::string told_task =
        resources.secrets.redactor().redact(resumed != nullptr ? resumed->further_task : task.words());
    RunVideo video(resources);
    Checkpoint checkpoint(resume_point_of(task, use.replay, setup, resources), resources);
    const std::string model_name = use.offline ? "none" : setup.models.main->name();
    const RunListener listener = [&](const RunEvent& event) {
        checkpoint.note(event);
        video.note(event);
        if (setup.listener) setup.listener(event);
    };
    Journal journal = resumed != nullptr ? Journal(resumed->earlier.result, told_task, model_name, resources, listener)
                                         : Journal(told_task, model_name, resources, listener);
    const auto metered = [&](const std::shared_ptr<Model>& model, std::string_view purpose) {
        return use.offline ? nullptr : std::make_shared<MeteredModel>(model, purpose, journal);
    };
    const auto model = metered(setup.models.main, "step");
    resources.extraction_model = metered(setup.models.extraction, "extract");
    Conversation conversation =
        resumed != nullptr ? resumed->earlier.conversation : Conversation(told_task, options.history_window);
    if (resumed != nullptr && !told_task.empty()) conversation.add_further_task(told_task);
    Takeover takeover(setup.wants_takeover, resources, journal, conversation, progress);

    code_mode::Sandbox own_sandbox(options, resources.environment);
    std::optional<Driver> own_driver;
    std::optional<RunGate> own_gate;
    std::optional<Dispatcher> dispatcher;
    Cleanup local_block;
    Work done;
    try {
        const Dispatcher* lender = setup.borrowed ? &setup.borrowed(resources) : nullptr;
        Driver& driver = lender != nullptr ? lender->driver
                                           : own_driver.emplace(setup.browser(progress), resources,
                                                                RunFiles::Folders::in(journal.folder()), progress);
        checkpoint.bind_to(driver.context().browser());
        OriginGate* gate =
            lender != nullptr ? lender->gate : own_gate.emplace(driver, resources, asker_for(task, use, resumed)).get();
        dispatcher.emplace(Dispatcher{resources, driver, gate, &journal, setup.before_action,
                                      program_runner(setup.sandbox != nullptr ? *setup.sandbox : own_sandbox, task)});
        if (own_gate && resumed == nullptr && url_to_open(task, options, use.replay).empty())
            own_gate->take_shared_tab(progress);
        if (setup.on_browser_ready) setup.on_browser_ready(*dispatcher);
        Context& context = driver.context();
        const bool may_be_local =
            resumed != nullptr ? resumed->point.may_be_local : names_local_address(task, options, use.replay);
        if (!may_be_local && !context.shows_local_page()) local_block = context.block_local_addresses(progress);
        video.start(driver);
        const RunScope run{
            resources, driver, *dispatcher, journal, conversation, progress, [&] { return takeover.offer(); }};
        if (resumed != nullptr) go_on(run, *resumed);
        checkpoint.follow(driver);
        const bool is_open = resumed != nullptr || do_opening_actions(run, opening_actions(task, options, use.replay));
        done = work(run, task, use, is_open, model.get());
    } catch (const Error& error) {
        done.ending = ending_for(error, options, progress);
    } catch (const std::exception& error) {
        done.ending = {StopReason::Error, fmt::format("Internal error: {}", error.what())};
    }
    if (takeover.has_happened() && std::exchange(done.lesson, std::nullopt))
        resources.log.warn("No flow is saved or mended, as it would lack what you did in the browser.");
    journal.filmed(video.finish(done.ending));
    checkpoint.finish();
    return {journal.close(std::move(done.ending),
                          dispatcher ? final_state(*dispatcher, setup, progress) : Journal::FinalState()),
            std::move(done.lesson)};
}

}  // namespace browser_agent
