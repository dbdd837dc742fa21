#include "agent/resume/resumption.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "agent/resume/kept_login.h"
#include "agent/task/web_address.h"
#include "base/net/url.h"
#include "base/text.h"
#include "credentials/sites.h"

namespace browser_agent {
namespace {

// A process that was just killed takes a moment to let go.
constexpr Duration lock_timeout = 1s;

// The run reads and writes there, and a link could lead anywhere on the disk.
void require_plain_folder(const fs::path& folder) {
    if (std::error_code absent; !fs::exists(folder / "events.jsonl", absent)) {
        throw Error(Code::BadInput, "{} has no events.jsonl. Name one run's folder, as its closing lines give it.",
                    folder.string());
    }
    if (struct stat status{}; stat(folder.c_str(), &status) != 0 || status.st_uid != geteuid())
        throw Error(Code::BadInput, "{} belongs to another user. Resume a copy of it.", folder.string());
    std::error_code unreadable;
    fs::permissions(folder, fs::perms::owner_all, unreadable);
    for (fs::recursive_directory_iterator entry(folder, unreadable); entry != fs::recursive_directory_iterator();
         entry.increment(unreadable)) {
        std::error_code gone;
        if (!entry->is_symlink(gone) && !entry->is_other(gone)) continue;
        throw Error(Code::BadInput, "{} is a link or a special file, which no run makes. Remove it.",
                    entry->path().string());
    }
    if (unreadable) throw Error(Code::BadInput, "Cannot read {}: {}.", folder.string(), unreadable.message());
}

LineFile lock_run(const fs::path& folder) {
    LineFile events(folder / "events.jsonl", Durability::Cached);
    for (const Progress waiting(lock_timeout); !events.try_lock(); Progress(1min).pause(20ms)) {
        if (waiting.expired())
            throw Error(Code::BadInput, "The run in {} is still going. Wait for it, or stop it.", folder.string());
    }
    return events;
}

void enter_directory(const fs::path& directory, const Log& log) {
    std::error_code error;
    fs::current_path(directory, error);
    if (error) log.warn("The run worked in {}, which is gone. Relative paths start from here.", directory.string());
}

// What anyone may have written says nothing of secrets, logins, local addresses or actions to run.
ResumePoint harmless_part(ResumePoint point) {
    return {.task = std::move(point.task),
            .destination = {.bindings = Destination::Bindings()},
            .has_flow = point.has_flow,
            .tabs = std::move(point.tabs)};
}

void warn_of_unknown_origin(bool has_point, const std::vector<std::string>& left_out, const Log& log) {
    if (!has_point) {
        log.warn(
            "The folder has no resume.json, so the run's options, limits on domains, secrets and login are not known. "
            "Give as flags those that it needs.");
        return;
    }
    log.warn(
        "The run is of another user or machine, or its resume.json was changed. It goes on without its login, and of "
        "its options only with its limits.{}",
        left_out.empty() ? "" : fmt::format(" If you trust them, give these as flags: {}.", join(left_out, ", ")));
}

// By this call's own options and words.
bool names_local_address(const Options& options, const std::string& words) {
    return std::ranges::any_of(options.domain_rules.allowed, is_local, &DomainPattern::host) ||
           std::ranges::any_of(addresses_named_in(words), is_local_address);
}

void refuse_local_tabs(const ResumePoint& point) {
    const auto local = std::ranges::find_if(point.tabs, is_local_address, &KeptTab::reopen_at);
    if (local == point.tabs.end()) return;
    const Url url = Url::parse(local->reopen_at).value();
    throw Error(Code::BadInput,
                "The run was on {}, which is this machine or its network. To let it go there, pass --allowed-domains "
                "{}, or --start-url with another page.",
                url.origin(), url.host);
}

// A start URL that is given again is not opened again.
void take_start_url(Resumption& resumed, const std::string& flag) {
    if (flag.empty()) return;
    Destination& destination = resumed.point.destination;
    const std::string url = with_error_prefix("startUrl:", [&] { return web_address(flag); });
    if (without_password(url) != destination.start_url) resumed.new_start_url = url;
    if (resumed.new_start_url.empty() || destination.start_url.empty()) destination.start_url = url;
}

bool is_flag(const GivenOptions& given, const std::string& name) {
    const auto found = given.settings.find(name);
    return found != given.settings.end() && found->second.origin.starts_with("--");
}

void restore_login(Resumption& resumed, const Environment& environment, const Log& log) {
    const ResumePoint& point = resumed.point;
    Options& options = resumed.options;
    if (is_flag(resumed.given, "storageState") || !options.user_data_dir.empty()) return;
    if (const auto file = point.login.empty() ? std::nullopt : find_kept_login(point.login, environment)) {
        options.storage_state = *file;
        return;
    }
    if (!resumed.earlier.has_acted || (point.login.empty() && capabilities_of(options).belongs_to_person)) return;
    resumed.has_lost_login = true;
    log.warn("{} The run goes on {}.",
             point.login.empty() ? "No login was kept." : "The login has expired or is missing: it is kept for a day.",
             options.storage_state.empty() ? "signed out" : "with that of " + options.storage_state);
}

}  // namespace

Resumption prepare_resumption(const fs::path& run_dir, const std::string& further_task, const GivenOptions& given,
                              const Environment& environment, const Log& log) {
    fs::path folder = real_path(run_dir);
    if (!folder.has_filename()) folder = folder.parent_path();
    require_plain_folder(folder);
    LineFile lock = lock_run(folder);
    const auto found = read_resume_point(folder, environment);
    const bool is_own = found && found->is_own;

    GivenOptions merged = with_absolute_paths(given);
    for (const char* name : {"startUrl", "initialActions"}) merged.settings.erase(name);
    const Options of_call = load_options(given.settings);
    ResumePoint point = found ? found->point : ResumePoint();
    std::vector<std::string> left_out;
    if (is_own) {
        merged = with_kept_options(std::move(merged), point.options, environment);
        enter_directory(point.directory, log);
    } else {
        left_out = add_kept_limits(merged, point.options);
        point = harmless_part(std::move(point));
    }
    Options options = load_options(merged.settings);
    EarlierRun earlier = read_earlier_run(folder, options.history_window, point.has_flow);
    if (!is_own) warn_of_unknown_origin(found.has_value(), left_out, log);
    if (!found) {
        point.task.text = earlier.result.task;
        if (is_web_scheme(scheme_of(earlier.last_url))) point.tabs = {{earlier.last_url, earlier.last_url, true}};
    }
    if (is_flag(given, "userDataDir")) point.profile.clear();
    if (point.is_job)
        log.warn("This run is a job of a batch, whose results file will not show what comes of resuming it.");

    Resumption resumed{std::move(lock),  std::move(merged),  std::move(options),
                       std::move(point), std::move(earlier), std::string(trim(further_task))};
    take_start_url(resumed, is_flag(given, "startUrl") ? of_call.start_url : "");
    bool& may_be_local = resumed.point.may_be_local;
    may_be_local = may_be_local || names_local_address(of_call, further_task + '\n' + resumed.new_start_url);
    if (!is_own && !may_be_local && resumed.new_start_url.empty()) refuse_local_tabs(resumed.point);
    if (is_own) restore_login(resumed, environment, log);
    resumed.has_lost_login = resumed.has_lost_login || !is_own;
    return resumed;
}

}  // namespace browser_agent
