#include "cdp/identity/switches.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <string_view>

#include "base/os/native.h"
#include "base/size.h"
#include "cdp/identity/user_agent.h"

namespace browser_agent {
namespace {

// Of the tab strip and the address bar.
constexpr int toolbar_height = 87;
// The browser puts its first window this far from the screen's corner.
constexpr int window_margin = 10;
constexpr std::array<Size, 4> common_screens{{{1920, 1080}, {2560, 1440}, {3840, 2160}, {5120, 2880}}};

// A common laptop's, as Chromium on Linux words it.
constexpr std::string_view graphics_vendor = "Google Inc. (Intel)";
constexpr std::string_view graphics_renderer = "ANGLE (Intel, Mesa Intel(R) UHD Graphics 620 (KBL GT2), OpenGL 4.6)";

// Only servers are set to UTC. This zone has people in it, and the same time all year.
constexpr std::string_view inhabited_utc = "Atlantic/Reykjavik";

bool keeps_utc() {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    return localtime_r(&now, &local) != nullptr && std::string_view(local.tm_zone) == "UTC";
}

// Without a window, the browser has no display to reach a graphics card through.
bool draws_in_software(const Options& options) {
    if (this_system() == OperatingSystem::MacOs) return false;
    std::error_code unreadable;
    return options.headless || !std::filesystem::exists("/dev/dri", unreadable);
}

Size window_around(const Options& options) {
    const bool has_toolbar = options.identity.stealth || !options.headless;
    return {options.viewport.width, options.viewport.height + (has_toolbar ? toolbar_height : 0)};
}

// Emulated metrics do not reach cross-site frames, so the screen itself must have the scale.
std::string screen_switch(Size window, double scale) {
    const Size screen = *std::ranges::find_if(common_screens.begin(), common_screens.end() - 1, [&](Size size) {
        return size.width >= window.width + window_margin && size.height >= window.height + window_margin;
    });
    return fmt::format("--screen-info={{{}x{} devicePixelRatio={}}}", std::lround(screen.width * scale),
                       std::lround(screen.height * scale), scale);
}

void add_screen_switches(const Options& options, std::vector<std::string>& switches) {
    const Identity& identity = options.identity;
    const Size window = window_around(options);
    switches.push_back(fmt::format("--window-size={},{}", window.width, window.height));
    if (!options.headless) {
        if (const auto scale = identity.device_scale_factor) {
            switches.push_back(fmt::format("--force-device-scale-factor={}", *scale));
        }
        return;
    }
    if (identity.stealth) {
        // --headless would put "Headless" in the user agent, and overriding that blanks most client hints. This is the
        // ordinary browser on a screen that does not exist, so it has nothing to hide.
        switches.emplace_back("--ozone-platform=headless");
    } else {
        switches.insert(switches.end(), {"--headless", "--hide-scrollbars"});
    }
    // Without a mouse of its own, the browser would tell pages that it is a touch screen.
    switches.emplace_back(
        "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4");
    if (identity.stealth || identity.device_scale_factor) {
        switches.push_back(screen_switch(window, identity.device_scale_factor.value_or(1)));
    }
}

}  // namespace

std::vector<std::string> identity_switches(const Options& options) {
    const Identity& identity = options.identity;
    std::vector<std::string> switches;
    add_screen_switches(options, switches);
    if (identity.stealth && draws_in_software(options)) {
        switches.insert(switches.end(), {"--use-gl=angle", "--use-angle=swiftshader"});
    }
    // Emulation does these too, but misses what the browser fetches for itself, such as a service worker's script.
    if (!identity.user_agent.empty()) switches.push_back("--user-agent=" + identity.user_agent);
    if (!identity.locale.empty()) switches.push_back("--accept-lang=" + accepted_languages(identity.locale));
    if (identity.ignore_https_errors) switches.emplace_back("--ignore-certificate-errors");
    return switches;
}

Environment with_identity(Environment environment, const Options& options) {
    const Identity& identity = options.identity;
    if (!identity.timezone.empty()) {
        environment.variables["TZ"] = identity.timezone;
    } else if (identity.stealth && keeps_utc()) {
        environment.variables["TZ"] = inhabited_utc;
    }
    if (identity.stealth && draws_in_software(options)) {
        // The user's own come first.
        environment.variables.try_emplace("ANGLE_GL_VENDOR", graphics_vendor);
        environment.variables.try_emplace("ANGLE_GL_RENDERER", graphics_renderer);
    }
    return environment;
}

}  // namespace browser_agent
