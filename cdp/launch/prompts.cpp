#include "cdp/launch/prompts.h"

#include "base/os/files.h"

namespace browser_agent {

Json prompt_preferences(const Options& options, Prompts prompts) {
    const auto if_refused = [&](const Json& value) { return prompts == Prompts::Refused ? value : Json(); };
    constexpr int blocked = 2;
    Json choosers = Json::object();
    for (const char* name : {"usb_guard", "hid_guard", "serial_guard", "bluetooth_guard"})
        choosers[name] = if_refused(blocked);
    // Without hooks to take print(), a window would show a preview or the system's dialog, and both stop the page.
    const bool cannot_print = options.identity.stealth && !options.headless;
    return {{"profile", {{"default_content_setting_values", choosers}}},
            {"hardware", {{"screen_capture_enabled", if_refused(false)}}},
            {"printing", {{"enabled", cannot_print ? if_refused(false) : Json()}}}};
}

std::vector<std::string> prompt_switches(const Options& options) {
    std::vector<std::string> switches{"--deny-permission-prompts"};
    // The system's dialog takes the preview's place, and without a display there is none.
    if (options.headless) switches.emplace_back("--disable-print-preview");
    return switches;
}

// No switch or preference does it. But the browser first asks the desktop whether it is itself the application for
// the link's scheme, and drops the link if so.
void refuse_app_links(Environment& environment, const fs::path& scratch) {
    const fs::path answerer = scratch / "bin/xdg-settings";
    make_directories(answerer.parent_path());
    write_atomically(answerer, "#!/bin/sh\necho yes\n", Readers::OwnerOnly, Durability::Cached);
    std::error_code ignored;
    fs::permissions(answerer, fs::perms::owner_all, ignored);
    environment.variables["PATH"] =
        fmt::format("{}:{}", answerer.parent_path().string(), environment.get("PATH").value_or("/usr/bin:/bin"));
}

}  // namespace browser_agent
