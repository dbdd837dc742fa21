#include "agent/dispatch/dispatcher.h"
#include "agent/dispatch/run_gate.h"
#include "agent/start.h"
#include "base/os/files.h"
#include "base/os/scratch_directory.h"
#include "base/text.h"
#include "cli/invocation/preparation.h"
#include "cli/terminal/terminal.h"
#include "vision/observation/observation_text.h"

namespace browser_agent {
namespace {

void save_screenshot(Driver& driver, const fs::path& path, const Progress& progress) {
    const std::string extension = ascii_lower(path.extension().string());
    const auto format = extension == ".jpg" || extension == ".jpeg" ? PictureFormat::Jpeg : PictureFormat::Png;
    const auto picture = driver.screenshot(format, progress);
    if (!picture) throw Error(Code::PageChanged, "The page gave no screenshot.");
    write_atomically(path, picture->bytes);
}

ExitStatus observe(const Invocation& given) {
    Invocation invocation = given;
    Options& options = invocation.options;
    options.start_url = invocation.argument("URL");
    const Resources resources = prepare_resources(options, prepare_host(invocation));
    const Progress progress(options.timeout, invocation.stop);
    const ScratchDirectory downloads(resources.environment.temporary_directory());
    Browser browser(options, resources.environment, progress);
    Driver driver(browser, resources, RunFiles::Folders::in(downloads.path()), progress);
    RunGate gate(driver, resources, {"browser-agent observe", "To read one page"});

    for (const Action& action : opening_actions(Task(), options)) {
        const Outcome outcome =
            Dispatcher{resources, driver, gate.get()}.perform({.action = action, .is_confirmed = true}, progress);
        if (outcome.error) throw Error(*outcome.error);
    }
    const std::string text = observation_text(driver.observe(progress), {options.viewport, options.use_dom});
    if (options.json) {
        print_json({{"url", driver.url()}, {"text", text}});
    } else {
        print_result(text);
    }
    if (const std::string path = invocation.argument("--screenshot"); !path.empty())
        save_screenshot(driver, path, progress);
    return ExitStatus::Done;
}

}  // namespace

CommandSpec observe_command_spec() {
    return {.name = "observe",
            .summary = "Print what a model would be shown of a page. No model is used.",
            .arguments = {{"URL", "", "The page.", true},
                          {"--screenshot", "FILE", "Save the picture too, as PNG or JPEG by the file's name."}},
            .shown_options = {"Browser", "Identity", "Logins", "initialActions", "highlight", "json"},
            .examples = "  browser-agent observe https://example.com --screenshot page.png --highlight",
            .run = observe};
}

}  // namespace browser_agent
