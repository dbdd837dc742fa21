#include <atomic>
#include <filesystem>
#include <thread>

#include "agent/task/web_address.h"
#include "base/os/native.h"
#include "cdp/browser.h"
#include "cdp/storage/login_file.h"
#include "cdp/storage/sign_in_window.h"
#include "cli/invocation/command.h"
#include "cli/invocation/named_files.h"
#include "cli/terminal/terminal.h"
#include "credentials/load_secrets.h"

namespace browser_agent {
namespace {

constexpr Duration answer_check_interval = 100ms;
constexpr Duration saving_limit = 2min;
constexpr std::string_view usual_file = "storage-state.json";

bool has_content(const std::filesystem::path& file) {
    std::error_code unreadable;
    return std::filesystem::file_size(file, unreadable) > 0 && !unreadable;
}

void warn_of_ignored_options(const Invocation& invocation) {
    Options given = invocation.options;
    if (capabilities_of(given).is_launched) return;
    given.domain_rules = {};
    given.headless = true;
    for (const std::string& warning : check_browser_options(given, invocation.environment))
        invocation.log.warn("{}", warning);
}

// A person is in charge, and signing in leads through sites that the agent may not visit.
Options for_a_person(Options options) {
    options.headless = false;
    options.domain_rules = {};
    options.http_credentials = nullptr;
    options.browser_args.emplace_back("--disable-blink-features=AutomationControlled");
    if (options.save_storage_state.empty()) options.save_storage_state = options.storage_state;
    const bool uses_profile = !options.user_data_dir.empty() && capabilities_of(options).is_launched;
    if (options.save_storage_state.empty() && !uses_profile) options.save_storage_state = usual_file;
    // Its other logins stay. A profile has its own, which may be newer.
    if (options.storage_state.empty() && !uses_profile && has_content(options.save_storage_state)) {
        options.storage_state = options.save_storage_state;
    }
    return options;
}

// Until they press Enter or close the window.
void wait_for_person(SignInWindow& window, const Log& log, const Progress& progress) {
    std::atomic<bool> has_answered = false;
    std::jthread asker;
    if (const AskPerson ask = person_at_terminal(Echo::Shown)) {
        asker = std::jthread([&, ask](const std::stop_token& stop) {
            try {
                has_answered = ask("Sign in, then press Enter here or close the window. Ctrl-C saves nothing.",
                                   Progress(progress.remaining(), stop))
                                   .has_value();
            } catch (const Error&) {
                has_answered = false;  // The wait has ended in another way.
            }
        });
    } else {
        log.info("Sign in, then close the window.");
    }
    while (!has_answered && !window.wait_until_closed(progress.within(answer_check_interval))) {
        if (progress.expired()) throw Error(Code::Timeout, "Nothing was saved in time. Raise --timeout to allow more.");
    }
}

ExitStatus login(const Invocation& invocation) {
    if (!capabilities_of(invocation.options).moves_logins)
        throw Error(Code::BadInput, "The extension uses your browser's own logins, so sign in there as you always do.");
    const Options options = for_a_person(invocation.options);
    const std::string url = with_error_prefix("URL:", [&] { return web_address(invocation.argument("URL")); });
    const std::string& file = options.save_storage_state;
    Invocation own = invocation;
    own.options = options;
    prepare_outputs(own);
    LoginFile login_file(options);
    const auto loaded = load_storage_state(options);
    if (capabilities_of(options).is_launched && !has_display(invocation.environment)) {
        throw Error(Code::BrowserUnavailable,
                    "login needs a display for its window. Run it on a desktop, and copy the file that it saves.");
    }

    warn_of_ignored_options(invocation);
    const Progress progress(options.timeout, invocation.stop);
    Browser browser(options, without_private_variables(invocation.environment, options), progress, Prompts::ForPerson);
    SignInWindow window(browser, options, loaded, invocation.log, progress);
    window.open(url, progress);
    wait_for_person(window, invocation.log, progress);
    if (file.empty()) {
        invocation.log.info("The profile has the login. Use it with --user-data-dir {}", options.user_data_dir);
    } else {
        login_file.update(window.change(Progress(saving_limit)), Progress(saving_limit));
        invocation.log.info("Saved the login. Use it with --storage-state {}", file);
    }
    const std::string& place = file.empty() ? options.user_data_dir : file;
    if (options.json) {
        print_json({{file.empty() ? "userDataDir" : "storageState", place}});
    } else {
        print_result(place);
    }
    return ExitStatus::Done;
}

}  // namespace

CommandSpec login_command_spec() {
    return {.name = "login",
            .summary = "Open a window for a person to sign in, and save the login for later runs.",
            .arguments = {{"URL", "", "The page to sign in on.", true}},
            .shown_options = {"storageState", "saveStorageState", "userDataDir", "browserPath", "timeout"},
            .examples =
                "  browser-agent login https://example.com/login --save-storage-state example.json\n"
                "  browser-agent run \"List my orders on example.com\" --storage-state example.json",
            .run = login};
}

}  // namespace browser_agent
