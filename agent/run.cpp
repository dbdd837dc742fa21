#include "agent/run.h"

#include <unistd.h>

#include "agent/actions/fields.h"
#include "agent/actions/uploads.h"
#include "agent/flow/playback.h"
#include "agent/metered_model.h"
#include "agent/run_video.h"
#include "base/files.h"
#include "base/schema.h"

namespace browser_agent {
namespace {

// For the last picture, which is taken even if the run's own time is up or its stop was requested, but then in haste.
constexpr Duration farewell_limit = 8s;
constexpr Duration hasty_farewell_limit = 2s;

Journal::Ending ending_for(const Error& error, const Options& options, const Progress& progress) {
    if (error.code() == Code::Interrupted) return {StopReason::Interrupted, error.what()};
    if (error.code() == Code::BudgetSpent) return {StopReason::Budget, error.what()};
    if (progress.expired()) {
        return {StopReason::Timeout, fmt::format("The task was not finished in {} s. Raise --timeout to allow more.",
                                                 std::chrono::duration<double>(options.timeout).count())};
    }
    return {StopReason::Error, error.what(), error.code()};
}

Journal::LastSight last_sight(Driver& driver, const RunSetup& setup, const Progress& run) {
    Journal::LastSight sight{.url = driver.url()};
    try {
        const bool is_in_haste = run.expired() || run.stop_token().stop_requested();
        const Progress farewell(is_in_haste ? hasty_farewell_limit : farewell_limit);
        setup.supervision.admit_reading(farewell);
        sight.picture = driver.last_screenshot(farewell);
    } catch (const Error&) {
        sight.picture.reset();  // The browser is gone, or the page is past answering or not to be read.
    }
    sight.login_not_saved = setup.borrowed_driver ? driver.login().save() : driver.login().close();
    DownloadRecord downloads = driver.context().downloads();
    sight.downloads = std::move(downloads.saved);
    sight.unfinished_downloads = std::move(downloads.unfinished);
    return sight;
}

}  // namespace

void check_options(const Resources& resources) {
    const Options& options = resources.options;
    if (options.confirm && !resources.ask_person)
        throw Error(Code::BadInput, "confirm needs a terminal to ask on. Run from one, or leave it out.");
    if (!options.use_dom && options.use_vision == VisionMode::Never) {
        throw Error(Code::BadInput, "With both useDOM and useVision off, the model would see nothing. Turn one on.");
    }
    for (const Json& action : options.initial_actions)
        with_error_prefix("initialActions:", [&] {
            require_listed(action, resources);
            std::ignore = read_action(action, resources);
        });
    if (!options.output_schema.is_null())
        with_error_prefix("outputSchema:", [&] { std::ignore = schema_violations(options.output_schema, nullptr); });
    for (const ToolOption& tool : options.tools) {
        if (!tool.parameters.is_null())
            with_error_prefix("tools: " + tool.name + ":",
                              [&] { std::ignore = schema_violations(tool.parameters, nullptr); });
    }
    if (const fs::path folder = options.video.folder; !folder.empty()) {
        with_error_prefix("recordVideo:", [&] {
            make_untracked_directory(folder);
            if (access(folder.c_str(), W_OK) != 0) throw cannot_write(folder);
        });
    }
    std::ignore = offered_files(options.uploads, 0);
}

FlowRun run_task(const Task& task, const FlowUse& use, const RunSetup& setup, const std::stop_token& stop) {
    const Options& options = setup.resources.options;
    const Progress progress(options.timeout, stop);
    Resources resources = setup.resources;
    resources.secrets = with_address_passwords(resources.secrets, task, options, use.replay);
    const std::string told_task = resources.secrets.redactor().redact(task.words());
    RunVideo video(resources);
    const std::string model_name = use.offline ? "none" : setup.models.main->name();
    Journal journal(told_task, model_name, resources, [&](const RunEvent& event) {
        video.note(event);
        if (setup.listener) setup.listener(event);
    });
    const auto metered = [&](const std::shared_ptr<Model>& model, std::string_view purpose) {
        return use.offline ? nullptr : std::make_shared<MeteredModel>(model, purpose, journal);
    };
    const auto model = metered(setup.models.main, "step");
    resources.extraction_model = metered(setup.models.extraction, "extract");
    History history(told_task, options.history_window);

    std::optional<Driver> own_driver;
    Driver* driver = nullptr;
    Cleanup local_block;
    Journal::Ending ending;
    std::optional<Flow> flow;
    try {
        driver = setup.borrowed_driver
                     ? &setup.borrowed_driver(resources)
                     : &own_driver.emplace(setup.browser(progress), resources, journal.downloads_folder(), progress);
        Context& context = driver->context();
        const bool may_be_local = names_local_address(task, options, use.replay) || context.shows_local_page();
        if (!may_be_local) local_block = context.block_local_addresses(progress);
        video.start(*driver);
        const ActionRunner runner{resources, *driver, journal, history, progress, setup.supervision};
        Playback playback(runner, task, use, url_to_open(task, options, use.replay), setup.resources.log);
        ending = playback.run(opening_actions(task, options, use.replay), model.get());
        if (ending.reason == StopReason::Done) flow = playback.flow();
    } catch (const Error& error) {
        ending = ending_for(error, options, progress);
    } catch (const std::exception& error) {
        ending = {StopReason::Error, fmt::format("Internal error: {}", error.what())};
    }
    journal.filmed(video.finish(ending));
    return {journal.close(std::move(ending), driver ? last_sight(*driver, setup, progress) : Journal::LastSight()),
            std::move(flow)};
}

}  // namespace browser_agent
