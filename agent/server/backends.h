// The browsers that can be lent. Each starts with its first borrower and ends with its last.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/os/environment.h"
#include "cdp/browser.h"
#include "config/options.h"

namespace browser_agent {

// One way to come by a browser. Its options say which, and `Browser` picks the transport from them.
class Backend {
public:
    Backend(std::string_view name, std::string_view description, Options options, Environment environment);

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] std::string_view description() const { return description_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] Capabilities capabilities() const { return capabilities_of(options_); }

    // Why it cannot be had, with the remedy. Empty if it can. A running browser is connected to for the answer.
    [[nodiscard]] std::string obstacle(const Progress& progress);
    // Throws BrowserUnavailable.
    [[nodiscard]] std::shared_ptr<Browser> browser(const Progress& progress);

private:
    std::string_view name_;
    std::string_view description_;
    Options options_;
    Environment environment_;
    std::mutex mutex_;
    std::weak_ptr<Browser> running_;
    std::string profile_;  // Of the first browser that was reached through the extension.
};

class Backends {
public:
    // The browsers inherit `environment`.
    Backends(const Options& options, const Environment& environment);

    // An empty name means the one that the options ask for. Throws BrowserUnavailable, and never gives another. Whether
    // a running browser can be reached shows only in `browser`, since the person may have to allow each connection.
    [[nodiscard]] Backend& choose(std::string_view name, const Progress& progress);
    // Those that can be had, as a list of {name, description, default}.
    [[nodiscard]] Json list(const Progress& progress);

private:
    std::vector<std::unique_ptr<Backend>> all_;
    std::string_view default_name_;
};

}  // namespace browser_agent
