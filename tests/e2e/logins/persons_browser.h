// A Chromium that the program did not start, with a debugging port and one tab of its owner's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/os/scratch_directory.h"
#include "base/os/subprocess.h"
#include "cdp/browser.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

// Its owner uses a zoom of 150% on a screen of twice the usual density.
class PersonsBrowser {
public:
    // Returns once the tab, which is titled "Mine", has loaded.
    explicit PersonsBrowser(Site& site, const std::string& html = "");

    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + port_; }
    [[nodiscard]] const std::string& port() const { return port_; }
    [[nodiscard]] const std::string& websocket_path() const { return websocket_path_; }
    [[nodiscard]] fs::path profile() const { return home_.path() / "config/chromium"; }
    [[nodiscard]] fs::path downloads() const { return home_.path() / "Downloads"; }

    // Of its tabs, sorted, with commas between.
    [[nodiscard]] std::string titles() const;
    void kill() { process_.reset(); }

private:
    ScratchDirectory home_;
    std::optional<Subprocess> process_;
    std::string port_;
    std::string websocket_path_;
};

}  // namespace browser_agent::testing
