#include "cdp/browser.h"

#include <fcntl.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "cdp/identity/emulation.h"
#include "cdp/identity/switches.h"
#include "cdp/launch/attach.h"
#include "cdp/launch/launch.h"
#include "cdp/launch/profile_lock.h"
#include "cdp/transport/pipe.h"

namespace browser_agent {
namespace {

constexpr Duration closing_limit = 20s;

Error start_failure(const fs::path& program, const fs::path& log) {
    const std::string output = read_file(log);
    const auto lines = split(output, "\n");
    const auto fatal = std::ranges::find_if(lines, [](const std::string& line) { return contains(line, "FATAL"); });
    std::string cause = "it printed nothing";
    if (!lines.empty()) cause = shorten(fatal == lines.end() ? lines.back() : *fatal, 300);

    std::string_view remedy = "Check that it is Chromium or Chrome and runs by itself, or give another --browser-path.";
    if (contains(output, "DISPLAY")) remedy = "A window needs a display: leave out --no-headless.";
    if (contains(output, "sandbox")) remedy = "Its sandbox needs user namespaces or the chromium-sandbox package.";
    return {Code::BrowserUnavailable, "The browser {} did not start: {}\n{}", program.string(), cause, remedy};
}

}  // namespace

Browser::Browser(const Options& options, Environment environment, const Progress& progress)
    : rules_(options.domain_rules) {
    if (options.cdp_url.empty()) {
        launch(options, std::move(environment), progress);
    } else {
        connection_.emplace(reach_browser(options, environment, progress));
        greet(progress);
        authenticator_.emplace(connection(), std::nullopt);
    }
}

Browser::~Browser() {
    if (!profile_lock_.is_open() || !process_) return;
    // A browser that is killed loses the cookies and storage that it has not yet written.
    connection().send(browser_session, "Browser.close");
    std::ignore = process_->wait(Progress(closing_limit));
}

void Browser::launch(const Options& options, Environment environment, const Progress& progress) {
    const fs::path program = find_browser(options, environment);
    const fs::path scratch = scratch_.emplace(environment.temporary_directory()).path();
    const fs::path profile = options.user_data_dir.empty() ? scratch : fs::absolute(options.user_data_dir);
    const fs::path log = scratch / "stderr.log";
    if (profile != scratch) profile_lock_ = lock_profile(profile);
    try {
        prepare_profile(profile, options);
    } catch (const Error& error) {
        if (profile != scratch) throw;
        throw Error(error.code(), "{} Make room there, or set TMPDIR to another folder.", error.what());
    }
    environment.variables["TMPDIR"] = scratch;
    {
        Pipe commands = Pipe::open();
        Pipe messages = Pipe::open();
        const Descriptor log_file(open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        Command command{browser_arguments(options, environment, profile),
                        with_identity(environment, options),
                        {{2, log_file.number()}, {3, commands.reader.number()}, {4, messages.writer.number()}}};
        command.arguments.insert(command.arguments.begin(), program);
        process_.emplace(command);
        connection_.emplace(std::make_unique<PipeTransport>(std::move(messages.reader), std::move(commands.writer)));
    }
    try {
        greet(progress);
    } catch (const Error& error) {
        if (error.code() != Code::BrowserUnavailable) throw;
        throw start_failure(program, log);
    }
    authenticator_.emplace(connection(), options.identity.proxy);
    guard_.emplace(connection(), options, progress);
    worker_emulation_ = emulate_in_workers(connection(), options.identity, progress);
}

void Browser::greet(const Progress& progress) {
    pages_.emplace(connection());
    version_ = text_at(connection().call(browser_session, "Browser.getVersion", Json::object(), progress), "product");
}

std::optional<pid_t> Browser::process_id() const {
    return process_ ? std::optional(process_->id()) : std::nullopt;
}

bool Browser::is_alive() const {
    try {
        return connection_->wait(Progress(0ms), [] { return true; });
    } catch (const Error&) {
        return false;
    }
}

}  // namespace browser_agent
