// A running Chromium: one that we start, or with `cdpUrl` one that we attach to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/os/environment.h"
#include "base/os/scratch_directory.h"
#include "base/os/subprocess.h"
#include "base/progress.h"
#include "config/options.h"

namespace browser_agent {

struct BrowserTarget;

// How the ways to a browser differ. Code asks this, and not which way it is.
struct Capabilities {
    // Its tabs, logins and clipboard are a person's, and it runs on when we leave.
    bool belongs_to_person = false;
    // We start it, so its switches are ours to choose and its processes ours to measure.
    bool is_launched = false;
    // The domain rules see every request of every tab. Otherwise a tab is guarded only once it is known to be ours.
    bool guards_every_tab = false;
    // It reads and writes this machine's files, as far as its address tells.
    bool shares_files = false;
    // It takes a saved login into a context apart, and hands its cookies over.
    bool moves_logins = false;
    // It asks the person about origins and tabs on a page of its own, and keeps their answers.
    bool asks_person = false;
};

// Of the browser that these options lead to.
[[nodiscard]] Capabilities capabilities_of(const Options& options);

// The program that would be started. Throws BrowserUnavailable, with how to get one.
[[nodiscard]] std::filesystem::path find_browser(const Options& options, const Environment& environment);

// Throws what a start would, as far as that is known without one. Returns what the options ask for that the browser
// cannot give, in sentences.
[[nodiscard]] std::vector<std::string> check_browser_options(const Options& options, const Environment& environment);

struct HttpLogin {
    std::string username;
    std::string password;
};

// The login that may go to an origin. It is called on another thread, and must not wait.
using SiteLogins = std::function<std::optional<HttpLogin>(const std::string& origin)>;

struct BrowserProcess {
    pid_t id = 0;
    bool runs_pages = false;
};

// Who answers what a browser that we start would ask: permissions, devices, links to other applications.
enum class Prompts : std::uint8_t { Refused, ForPerson };

// Many runs can share one, each in a Context of its own. Destroying it leaves a person's browser running. Of any
// other it leaves no process, and no profile but that of `userDataDir`.
class Browser {
public:
    // A browser that is started inherits `environment`. Throws BrowserUnavailable, with the remedy.
    Browser(const Options& options, const Environment& environment, const Progress& progress,
            Prompts prompts = Prompts::Refused);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
    [[nodiscard]] const std::string& version() const { return version_; }
    // False once it has exited or the connection has dropped.
    [[nodiscard]] bool is_alive() const;

    // The one that we started, if we did. It may be only a script around those of `processes`.
    [[nodiscard]] std::optional<pid_t> process_id() const;
    [[nodiscard]] std::vector<BrowserProcess> processes(const Progress& progress) const;

    // For sites that ask for HTTP authentication.
    void offer_logins(SiteLogins logins);

    // For cdp/ alone.
    [[nodiscard]] BrowserTarget& target() const { return *target_; }

private:
    void launch(const Options& options, const Environment& environment, Prompts prompts, const Progress& progress);
    void start_in(const std::filesystem::path& temporary_directory, const Options& options, Environment environment,
                  Prompts prompts, const Progress& progress);
    void read_version(const Progress& progress);

    Capabilities capabilities_;
    std::optional<ScratchDirectory> scratch_;
    Descriptor profile_lock_;
    std::optional<Subprocess> process_;
    std::unique_ptr<BrowserTarget> target_;
    std::string version_;
};

}  // namespace browser_agent
