#include "cdp/extension_setup.h"

#include <unistd.h>

#include "base/os/files.h"
#include "base/text.h"
#include "cdp/extension/files.h"
#include "cdp/extension/link.h"
#include "cdp/launch/locations.h"
#include "cdp/protocol/connection.h"

namespace browser_agent {
namespace {

constexpr Duration answer_timeout = 5s;
constexpr Duration connection_poll_interval = 200ms;

std::vector<HostRegistration> browsers_to_register(const Environment& environment, const std::string& user_data_dir) {
    if (!user_data_dir.empty()) return {{environment, user_data_dir}};
    std::vector<HostRegistration> browsers = HostRegistration::find(environment, "");
    std::error_code missing;
    std::erase_if(browsers, [&](const auto& browser) { return !fs::is_directory(browser.user_data_dir(), missing); });
    for (const BrowserLocation& known : browser_locations(environment)) {
        const HostRegistration browser(environment, known.user_data_dir);
        const bool is_there = fs::is_directory(browser.user_data_dir(), missing) || known.program;
        if (is_there && std::ranges::count(browsers, browser.user_data_dir(), &HostRegistration::user_data_dir) == 0)
            browsers.push_back(browser);
    }
    if (!browsers.empty()) return browsers;
    throw Error(Code::BrowserUnavailable,
                "Found no Chrome, Chromium, Edge or Brave. Give your browser's folder as --user-data-dir.");
}

// Null if the extension does not answer.
Json call(Connection& extension, std::string_view method, const Progress& progress) {
    try {
        return extension.call(browser_session, method, Json::object(), Progress(answer_timeout, progress.stop_token()));
    } catch (const Error&) {
        progress.check_stop();
        return nullptr;
    }
}

ExtensionCheck check_registration(const std::vector<HostRegistration>& browsers) {
    std::vector<std::string> folders;
    for (const HostRegistration& browser : browsers) {
        if (const std::string fault = browser.fault(); !fault.empty())
            return {"registration", false, fmt::format("{} {}", fault, install_remedy)};
        folders.push_back(browser.user_data_dir().string());
    }
    if (folders.empty()) return {"registration", false, fmt::format("No browser knows the host. {}", install_remedy)};
    return {"registration", true, "The host is registered in " + join(folders, ", ")};
}

}  // namespace

InstalledExtension install_extension(const Environment& environment, const std::string& user_data_dir) {
    const auto browsers = browsers_to_register(environment, user_data_dir);
    const fs::path home = extension_home(environment);
    make_private_directory(home);
    std::error_code error;
    fs::permissions(home, fs::perms::owner_all, error);
    if (error) throw cannot_write(home, error.message());

    InstalledExtension installed{.folder = unpacked_extension(environment)};
    write_extension(installed.folder);
    for (const HostRegistration& browser : browsers) {
        browser.write();
        installed.is_any_running = installed.is_any_running || browser.is_browser_running();
        installed.browsers.push_back(browser.user_data_dir());
    }
    return installed;
}

bool wait_for_extension(const Environment& environment, const std::string& user_data_dir, const Progress& progress) {
    const auto browsers = HostRegistration::find(environment, user_data_dir);
    for (bool may_reload = true;; progress.pause(connection_poll_interval)) {
        bool is_connected = false;
        bool has_reloaded = false;
        for (const HostRegistration& browser : browsers) {
            for (auto& link : links_to(browser)) {
                Connection extension(std::move(link));
                const Json hello = call(extension, "Extension.hello", progress);
                if (text_at(hello, "build") == extension_build()) {
                    is_connected = true;
                } else if (may_reload && !hello.is_null()) {
                    has_reloaded = !call(extension, "Extension.reload", progress).is_null();
                }
            }
        }
        may_reload = may_reload && !has_reloaded;
        if (is_connected || progress.remaining() <= 2 * connection_poll_interval) return is_connected;
    }
}

UninstalledExtension uninstall_extension(const Environment& environment, const std::string& user_data_dir,
                                         const Progress& progress) {
    UninstalledExtension removed;
    for (const HostRegistration& browser : HostRegistration::find(environment, user_data_dir)) {
        for (auto& link : links_to(browser)) {
            Connection extension(std::move(link));
            removed.was_running = !call(extension, "Extension.uninstall", progress).is_null() || removed.was_running;
        }
        browser.remove();
        removed.browsers.push_back(browser.user_data_dir());
    }
    if (!HostRegistration::find(environment, "").empty()) return removed;
    std::error_code error;
    fs::remove_all(extension_home(environment), error);
    if (error) throw cannot_write(extension_home(environment), error.message());
    rmdir(environment.config_directory().c_str());  // Only if nothing else is kept there.
    return removed;
}

std::vector<ExtensionCheck> check_extension(const Environment& environment, const std::string& user_data_dir,
                                            const Progress& progress) {
    const fs::path folder = unpacked_extension(environment);
    ExtensionCheck version{"version", true, "This program's extension is in " + folder.string()};
    if (!holds_extension(folder)) {
        version = {"version", false,
                   fmt::format("{} does not hold this program's extension. {}", folder.string(), install_remedy)};
    }
    ExtensionCheck connection{"connection", true, "The extension answers."};
    try {
        Connection extension(reach_extension(environment, user_data_dir, progress));
        const Json hello = extension.call(browser_session, "Extension.hello", Json::object(), progress);
        if (version.ok && text_at(hello, "build") != extension_build()) {
            version = {"version", false,
                       fmt::format("The browser runs another version of the extension. {}", install_remedy)};
        }
    } catch (const Error& error) {
        progress.check_stop();
        connection = {"connection", false, error.what()};
    }
    return {check_registration(HostRegistration::find(environment, user_data_dir)), version, connection};
}

}  // namespace browser_agent
