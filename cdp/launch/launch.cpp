#include "cdp/launch/launch.h"

#include <unistd.h>

#include <array>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "cdp/identity/switches.h"
#include "cdp/launch/locations.h"
#include "cdp/launch/prompts.h"
#include "cdp/network/switches.h"

namespace browser_agent {
namespace {

constexpr std::array standing_arguments{
    // No port that another user could reach, and the browser exits when the pipe closes.
    "--remote-debugging-pipe",
    "--no-startup-window",
    // The shell would run every site's frames in one process, where one can freeze or spy on the rest.
    "--site-per-process",
    // No traffic, prompts or helpers that the task did not ask for.
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    // Pages run at full speed, and take input and screenshots, whether or not anyone can see them.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--allow-pre-commit-input",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    // A scroll is over when it returns.
    "--disable-smooth-scrolling",
    // A page restored from this cache skips request interception and brings back its old elements.
    "--disable-back-forward-cache",
    // Containers give /dev/shm too little room.
    "--disable-dev-shm-usage",
};

constexpr std::string_view features_off =
    "Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,SpareRendererForSitePerProcess,Prerender2";
// Interception does not see the prefetches of speculation rules, and the shell has no preference for them. A queue
// with no room stops them.
constexpr std::string_view features_on =
    "CDPScreenshotNewSurface,PrefetchSchedulerTesting:kPrefetchSchedulerTestingActiveSetSizeLimitForBase/0/"
    "kPrefetchSchedulerTestingActiveSetSizeLimitForBurst/0";

// The browser heeds only the last switch of a name, so the user's features join ours.
std::string feature_switch(std::string_view name, std::string_view ours, const std::vector<std::string>& theirs) {
    std::string merged = fmt::format("{}{}", name, ours);
    for (const std::string& argument : theirs) {
        if (argument.starts_with(name)) merged += "," + argument.substr(name.size());
    }
    return merged;
}

}  // namespace

fs::path find_browser(const Options& options, const Environment& environment) {
    if (options.identity.stealth && contains(fs::path(options.browser_path).filename().string(), "headless")) {
        throw Error(Code::BadInput,
                    "stealth needs the whole browser, and any page can tell the headless shell. "
                    "Leave out --browser-path, or point it at Chromium or Chrome.");
    }
    if (!options.browser_path.empty()) {
        if (auto path = environment.find_program(options.browser_path)) return *path;
        throw Error(Code::BrowserUnavailable,
                    "There is no browser at {}. Correct --browser-path, or leave it out to search PATH.",
                    options.browser_path);
    }
    // The shell starts about three times as fast as the whole browser, but has no window, plugins or window.chrome.
    const bool shell_will_do = options.headless && !options.identity.stealth;
    const auto shell = shell_will_do ? find_headless_shell(environment) : std::nullopt;
    // The shell cannot read the cookies of a profile that was used in a window.
    if (shell && options.user_data_dir.empty()) return *shell;
    if (auto browser = find_whole_browser(environment)) return *browser;
    if (shell) return *shell;
    if (this_system() == OperatingSystem::MacOs) {
        throw Error(Code::BrowserUnavailable,
                    "Found no Chrome or Chromium in Applications. Install one (brew install --cask google-chrome) or "
                    "give --browser-path.");
    }
    throw Error(Code::BrowserUnavailable,
                "Found no Chromium or Chrome on PATH. Install one (Debian: apt install {}) or give --browser-path.",
                shell_will_do ? "chromium-headless-shell" : "chromium");
}

void prepare_profile(const fs::path& profile, const Options& options, Prompts prompts) {
    // The first one empties navigator.plugins, so stealth has pdf_responses.h in its place.
    const Json ours{{"plugins", {{"always_open_pdf_externally", !options.identity.stealth}}},
                    {"net", {{"network_prediction_options", 2}}},  // No prefetching.
                    {"credentials_enable_service", false}};
    const fs::path file = profile / "Default/Preferences";
    std::error_code ignored;
    Json preferences = fs::exists(file, ignored) ? parse_json(read_file(file)).value_or(nullptr) : nullptr;
    preferences.merge_patch(ours);
    preferences.merge_patch(prompt_preferences(options, prompts));
    make_directories(file.parent_path());
    write_atomically(file, to_text(preferences), Readers::OwnerOnly, Durability::Cached);
}

std::vector<std::string> browser_arguments(const Options& options, const Environment& environment,
                                           const fs::path& profile, Prompts prompts) {
    std::vector<std::string> arguments(standing_arguments.begin(), standing_arguments.end());
    arguments.push_back("--user-data-dir=" + profile.string());
    std::ranges::move(identity_switches(options), std::back_inserter(arguments));
    if (prompts == Prompts::Refused) std::ranges::move(prompt_switches(options), std::back_inserter(arguments));
    if (geteuid() == 0) arguments.emplace_back("--no-sandbox");  // Chromium refuses to start as root with it.
    arguments.insert(arguments.end(), options.browser_args.begin(), options.browser_args.end());
    arguments.push_back(feature_switch("--disable-features=", features_off, options.browser_args));
    arguments.push_back(feature_switch("--enable-features=", features_on, options.browser_args));
    if (options.identity.stealth) {
        // The feature is navigator.webdriver.
        arguments.push_back(feature_switch("--disable-blink-features=", "AutomationControlled", options.browser_args));
    }
    std::ranges::move(network_switches(options, environment), std::back_inserter(arguments));
    return arguments;
}

}  // namespace browser_agent
