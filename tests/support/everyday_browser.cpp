#include "tests/support/everyday_browser.h"

#include <stdexcept>

#include "base/os/sockets.h"
#include "cdp/browser.h"
#include "cdp/extension/registration.h"
#include "tests/support/built_program.h"

namespace browser_agent::testing {
namespace {

constexpr std::string_view loopback_only =
    "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, "
    "EXCLUDE localhost";

}  // namespace

EverydayBrowser::EverydayBrowser(Environment environment, const Words& further_arguments)
    : environment_(std::move(environment)) {
    const CommandResult installed =
        run_command({{built_program(), "extension", "install", "--user-data-dir", profile()}, environment_}, "", 4096,
                    Progress(60s));
    if (installed.status != 0) throw std::runtime_error(installed.errors);
    // Without it, the browser turns off an unpacked extension that reloads itself.
    make_directories(profile() / "Default");
    write_atomically(profile() / "Default/Preferences", R"({"extensions": {"ui": {"developer_mode": true}}})");

    Options whole_browser;
    whole_browser.headless = false;
    Words arguments{
        find_browser(whole_browser, environment_), "--no-sandbox", "--no-first-run", "--disable-sync",
        "--disable-background-networking", "--disable-component-update", "--password-store=basic",
        // Each new window would load its address bar's suggestions as two pages, which take longer than most tests.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", std::string(loopback_only),
        "--user-data-dir=" + profile().string(), "--load-extension=" + std::string(trim(installed.output))};
    if (!environment_.get("DISPLAY")) arguments.insert(arguments.end(), {"--headless", "--screen-info={1920x1200}"});
    arguments.insert(arguments.end(), further_arguments.begin(), further_arguments.end());
    process_.emplace(Command{.arguments = arguments, .environment = environment_, .dies_with_thread = true});
    if (!eventually([&] { return !socket().empty(); })) throw std::runtime_error("The extension did not connect.");
}

fs::path EverydayBrowser::profile() const {
    return fs::path(environment_.get("HOME").value_or("")) / "profile";
}

fs::path EverydayBrowser::socket() const {
    for (const fs::path& path : HostRegistration(environment_, profile()).sockets()) {
        if (connect_own_user(path).is_open()) return path;
    }
    return {};
}

bool tests_extension() {
    return Environment::of_this_process().get("TEST_BACKEND") == "extension";
}

const EverydayBrowser& shared_everyday_browser() {
    static const ScratchDirectory home(Environment::of_this_process().temporary_directory());
    static const EverydayBrowser browser({{{"PATH", Environment::of_this_process().get("PATH").value_or("/usr/bin")},
                                           {"HOME", home.path()},
                                           {"TMPDIR", home.path()}}});
    return browser;
}

}  // namespace browser_agent::testing
