#include "agent/server/backends.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/os/native.h"
#include "base/text.h"
#include "cdp/approval_page.h"
#include "cdp/browser.h"

namespace browser_agent {
namespace {

Error unavailable(std::string_view name, std::string_view obstacle) {
    return {Code::BrowserUnavailable, "The backend {} is not available. {}", in_quotes(shorten(name, 40)), obstacle};
}

}  // namespace

Backend::Backend(std::string_view name, std::string_view description, Options options, Environment environment)
    : name_(name), description_(description), options_(std::move(options)), environment_(std::move(environment)) {}

std::string Backend::obstacle(const Progress& progress) {
    try {
        if (!capabilities().is_launched) {
            std::ignore = browser(progress);
            return "";
        }
        const std::string program = find_browser(options_, environment_).filename();
        if (options_.headless) return "";
        if (contains(program, "headless")) return program + " has no window. Give another --browser-path.";
        return has_display(environment_) ? ""
                                         : "A window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.";
    } catch (const Error& error) {
        if (error.code() != Code::BrowserUnavailable) throw;
        return error.what();
    }
}

std::shared_ptr<Browser> Backend::browser(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (auto shared = running_.lock(); shared && shared->is_alive()) return shared;
    try {
        auto started = std::make_shared<Browser>(options_, environment_, progress);
        bind_to_profile(*started, profile_, "start the MCP server again, or run `browser-agent tab close`");
        running_ = started;
        return started;
    } catch (const Error& error) {
        if (error.code() != Code::BrowserUnavailable || capabilities().is_launched) throw;
        throw unavailable(name_, error.what());
    }
}

Backends::Backends(const Options& options, const Environment& environment)
    : default_name_(name_of(backend_of(options))) {
    const auto add = [&](std::string_view name, std::string_view description, Options own) {
        all_.push_back(std::make_unique<Backend>(name, description, std::move(own), environment));
    };
    add("headless", "A browser of this program's own, without a window.", with_backend(options, BackendKind::Headless));
    add("window", "A browser of this program's own, in a window.", with_backend(options, BackendKind::Window));
    if (capabilities_of(options).belongs_to_person)
        add(default_name_, "The person's own browser, with their sign-ins.", options);
}

Backend& Backends::choose(std::string_view name, const Progress& progress) {
    if (name.empty()) name = default_name_;
    const auto found = std::ranges::find_if(all_, [&](const auto& backend) { return backend->name() == name; });
    if (found == all_.end())
        throw unavailable(name, "The backends are headless, window and the one that --backend or --cdp-url names.");
    const std::string obstacle = (*found)->capabilities().is_launched ? (*found)->obstacle(progress) : "";
    if (!obstacle.empty()) throw unavailable(name, obstacle);
    return **found;
}

Json Backends::list(const Progress& progress) {
    Json available = Json::array();
    for (const auto& backend : all_) {
        if (!backend->obstacle(progress).empty()) continue;
        available.push_back({{"name", backend->name()},
                             {"description", backend->description()},
                             {"default", backend->name() == default_name_}});
    }
    return available;
}

}  // namespace browser_agent
