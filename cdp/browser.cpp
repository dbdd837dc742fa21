#include "cdp/browser.h"

#include <fcntl.h>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text.h"
#include "cdp/extension/link.h"
#include "cdp/identity/emulation.h"
#include "cdp/identity/switches.h"
#include "cdp/launch/attach.h"
#include "cdp/launch/confinement.h"
#include "cdp/launch/launch.h"
#include "cdp/launch/profile_lock.h"
#include "cdp/launch/prompts.h"
#include "cdp/network/switches.h"
#include "cdp/targets/browser_target.h"
#include "cdp/transport/pipe.h"

namespace browser_agent {
namespace {

constexpr Duration closing_limit = 20s;
constexpr std::string_view log_name = "stderr.log";

Error start_failure(const fs::path& program, const fs::path& log) {
    const std::string output = read_file(log);
    const auto lines = split(output, "\n");
    const auto fatal = std::ranges::find_if(lines, [](const std::string& line) { return contains(line, "FATAL"); });
    std::string cause = "it printed nothing";
    if (!lines.empty()) cause = shorten(fatal == lines.end() ? lines.back() : *fatal, 300);

    std::string_view remedy = "Check that it is Chromium or Chrome and runs by itself, or give another --browser-path.";
    if (contains(output, "DISPLAY")) remedy = "A window needs a display: leave out --no-headless or --backend window.";
    if (contains(output, "sandbox")) remedy = "Its sandbox needs user namespaces or the chromium-sandbox package.";
    return {Code::BrowserUnavailable, "The browser {} did not start: {}\n{}", program.string(), cause, remedy};
}

void require_capabilities(const Options& options) {
    if (capabilities_of(options).moves_logins || (options.storage_state.empty() && options.save_storage_state.empty()))
        return;
    throw Error(Code::BadInput,
                "The backend {} works with the browser's own logins, and can neither load nor save one. Leave out "
                "storageState and saveStorageState, or choose another backend.",
                name_of(backend_of(options)));
}

std::unique_ptr<Transport> reach(const Options& options, const Environment& environment, const Progress& progress) {
    return backend_of(options) == BackendKind::Extension ? reach_extension(environment, options.user_data_dir, progress)
                                                         : reach_browser(options, environment, progress);
}

}  // namespace

Capabilities capabilities_of(const Options& options) {
    if (backend_of(options) == BackendKind::Extension)
        return {.belongs_to_person = true, .shares_files = true, .asks_person = true};
    if (backend_of(options) == BackendKind::Attached)
        return {.belongs_to_person = true, .shares_files = !is_remote(options), .moves_logins = true};
    return {.is_launched = true, .guards_every_tab = true, .shares_files = true, .moves_logins = true};
}

std::vector<std::string> check_browser_options(const Options& options, const Environment& environment) {
    require_capabilities(options);
    if (!capabilities_of(options).is_launched) return attachment_warnings(options);
    std::ignore = network_switches(options, environment);
    std::ignore = find_browser(options, environment);
    return {};
}

Browser::Browser(const Options& options, const Environment& environment, const Progress& progress, Prompts prompts)
    : capabilities_(capabilities_of(options)) {
    require_capabilities(options);
    if (capabilities_.is_launched) {
        launch(options, environment, prompts, progress);
    } else {
        target_ =
            std::make_unique<BrowserTarget>(reach(options, environment, progress), options.domain_rules, std::nullopt);
        if (capabilities_.asks_person) {
            target_->approval_page.emplace(target_->connection, progress);
        } else {
            target_->first_loads.emplace(target_->connection);
        }
        read_version(progress);
    }
    if (capabilities_.guards_every_tab) target_->guard.emplace(target_->connection, options, progress);
}

Browser::~Browser() {
    if (!profile_lock_.is_open() || !process_) return;
    // A browser that is killed loses the cookies and storage that it has not yet written.
    target_->connection.send(browser_session, "Browser.close");
    std::ignore = process_->wait(Progress(closing_limit));
}

void Browser::launch(const Options& options, const Environment& environment, Prompts prompts,
                     const Progress& progress) {
    const bool keeps_profile = !options.user_data_dir.empty();
    std::optional<Error> failure;
    try {
        start_in(environment.temporary_directory(), options, environment, prompts, progress);
    } catch (const Error& error) {
        const std::string output = process_ ? read_file(scratch_.value().path() / log_name) : "";
        if (contains(output, "Socket path too long")) {
            // The whole browser makes a socket in its TMPDIR, and a socket's path has about a hundred bytes.
            Environment shorter = environment;
            shorter.variables.erase("TMPDIR");
            start_in(shorter.temporary_directory(), options, shorter, prompts, progress);
        } else if (keeps_profile && lacks_temporary_directory(output)) {
            failure = error;
        } else {
            throw;
        }
    }
    const bool is_confined = failure || (!keeps_profile && misses_profile(scratch_.value().path(), version_));
    if (const auto shared =
            is_confined ? shared_folder(find_browser(options, environment), environment) : std::nullopt) {
        start_in(*shared, options, environment, prompts, progress);
    } else if (failure) {
        throw Error(*failure);
    }
    if (keeps_profile && misses_profile(options.user_data_dir, version_)) {
        throw Error(Code::BrowserUnavailable,
                    "The browser {} cannot see {}, so nothing would be kept there. One from a snap or a flatpak "
                    "sees only some folders. Give a --user-data-dir in its own, such as ~/snap/chromium/common.",
                    find_browser(options, environment).string(), options.user_data_dir);
    }
    target_->worker_emulation = emulate_in_workers(target_->connection, options.identity, progress);
}

void Browser::start_in(const fs::path& temporary_directory, const Options& options, Environment environment,
                       Prompts prompts, const Progress& progress) {
    target_.reset();
    process_.reset();
    const fs::path program = find_browser(options, environment);
    const fs::path scratch = scratch_.emplace(temporary_directory).path();
    const fs::path profile = options.user_data_dir.empty() ? scratch : fs::absolute(options.user_data_dir);
    const fs::path log = scratch / log_name;
    if (profile != scratch && !profile_lock_.is_open()) profile_lock_ = lock_profile(profile);
    try {
        prepare_profile(profile, options, prompts);
        if (prompts == Prompts::Refused) refuse_app_links(environment, scratch);
    } catch (const Error& error) {
        if (profile != scratch) throw;
        throw Error(error.code(), "{} Make room there, or set TMPDIR to another folder.", error.what());
    }
    // A confined browser keeps its own, since the path of its socket there has to be short.
    if (temporary_directory == environment.temporary_directory()) environment.variables["TMPDIR"] = scratch;
    {
        Pipe commands = Pipe::open();
        Pipe messages = Pipe::open();
        const Descriptor log_file(open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        Command command{browser_arguments(options, environment, profile, prompts),
                        with_identity(environment, options),
                        {{2, log_file.number()}, {3, commands.reader.number()}, {4, messages.writer.number()}}};
        command.arguments.insert(command.arguments.begin(), program);
        process_.emplace(command);
        target_ = std::make_unique<BrowserTarget>(
            std::make_unique<PipeTransport>(std::move(messages.reader), std::move(commands.writer)),
            options.domain_rules, options.identity.proxy);
    }
    try {
        read_version(progress);
    } catch (const Error& error) {
        if (error.code() != Code::BrowserUnavailable) throw;
        throw start_failure(program, log);
    }
}

void Browser::read_version(const Progress& progress) {
    const Json version = target_->connection.call(browser_session, "Browser.getVersion", Json::object(), progress);
    version_ = text_at(version, "product");
    target_->user_agent = text_at(version, "userAgent");
}

std::optional<pid_t> Browser::process_id() const {
    return process_ ? std::optional(process_->id()) : std::nullopt;
}

std::vector<BrowserProcess> Browser::processes(const Progress& progress) const {
    const Json answer =
        target_->connection.call(browser_session, "SystemInfo.getProcessInfo", Json::object(), progress);
    std::vector<BrowserProcess> processes;
    for (const Json& process : member(answer, "processInfo"))
        processes.push_back({integer_at(process, "id"), text_at(process, "type") == "renderer"});
    return processes;
}

void Browser::offer_logins(SiteLogins logins) {
    target_->authenticator.offer(std::move(logins));
}

bool Browser::is_alive() const {
    try {
        return target_->connection.wait(Progress(0ms), [] { return true; });
    } catch (const Error&) {
        return false;
    }
}

}  // namespace browser_agent
