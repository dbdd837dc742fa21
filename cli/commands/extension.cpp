#include "base/text.h"
#include "cdp/extension_setup.h"
#include "cli/invocation/command.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

// Time enough for the manual step, where someone is there to take it.
constexpr Duration person_timeout = 2min;
constexpr Duration reload_timeout = 5s;

std::vector<std::string> as_texts(const std::vector<std::filesystem::path>& paths) {
    return {paths.begin(), paths.end()};
}

void install(const Invocation& invocation) {
    const std::string& user_data_dir = invocation.options.user_data_dir;
    const Log& log = invocation.log;
    const InstalledExtension installed = install_extension(invocation.environment, user_data_dir);
    log.info("Registered with {}.", join(as_texts(installed.browsers), ", "));
    const auto connects_within = [&](Duration limit) {
        return wait_for_extension(invocation.environment, user_data_dir, Progress(limit, invocation.stop));
    };
    bool is_connected = installed.is_any_running && connects_within(reload_timeout);
    if (!is_connected) {
        log.info(
            "One step is yours, if you have not taken it before: open chrome://extensions, turn on Developer mode, "
            "press \"Load unpacked\" and choose\n  {}",
            installed.folder.string());
    }
    if (!is_connected && !invocation.options.json && person_at_terminal(Echo::Shown)) {
        log.info("Waiting for the browser. Ctrl-C leaves the extension installed.");
        is_connected = connects_within(person_timeout);
    }
    log.info("{}", is_connected
                       ? "The browser is connected. Use it with --backend extension."
                       : "No browser is connected yet. Check with `browser-agent doctor --backend extension`.");
    if (invocation.options.json) {
        print_json({{"extensionDir", installed.folder.string()},
                    {"browsers", as_texts(installed.browsers)},
                    {"connected", is_connected}});
    } else {
        print_result(installed.folder.string());
    }
}

void uninstall(const Invocation& invocation) {
    const UninstalledExtension removed = uninstall_extension(invocation.environment, invocation.options.user_data_dir,
                                                             Progress(person_timeout, invocation.stop));
    if (removed.browsers.empty()) {
        invocation.log.info("The extension was not installed.");
    } else {
        invocation.log.info("Removed from {}.{}", join(as_texts(removed.browsers), ", "),
                            removed.was_running && removed.browsers.size() == 1
                                ? ""
                                : " If chrome://extensions still lists it, press Remove there.");
    }
    if (invocation.options.json) print_json({{"browsers", as_texts(removed.browsers)}});
}

ExitStatus extension(const Invocation& invocation) {
    (invocation.argument("VERB") == "install" ? install : uninstall)(invocation);
    return ExitStatus::Done;
}

}  // namespace

CommandSpec extension_command_spec() {
    return {
        .name = "extension",
        .summary = "Connect the program to your everyday browser, or undo that.",
        .arguments =
            {{"VERB", "", "install or uninstall. install also repairs and upgrades.", true, {"install", "uninstall"}}},
        .shown_options = {"userDataDir", "json"},
        .examples =
            "  browser-agent extension install\n"
            "  browser-agent run \"List my orders on example.com\" --backend extension",
        .run = extension};
}

}  // namespace browser_agent
