#include "agent/resume/resume_point.h"

#include "base/os/file_lock.h"
#include "base/text.h"
#include "credentials/signature.h"

namespace browser_agent {
namespace {

constexpr int format_version = 1;
constexpr std::string_view file_name = "resume.json";
constexpr std::size_t key_digits = 64;

fs::path key_file(const Environment& environment) {
    return environment.state_directory() / "resume.key";
}

// Empty if there is none.
std::string read_key(const Environment& environment) {
    std::error_code absent;
    return fs::is_regular_file(key_file(environment), absent) ? read_file(key_file(environment)) : "";
}

Json point_json(const ResumePoint& point) {
    Json tabs = Json::array();
    for (const KeptTab& tab : point.tabs) {
        tabs.push_back({{"url", tab.url},
                        {"reopenAt", tab.reopen_at},
                        {"current", tab.is_current},
                        {"posted", tab.is_posted},
                        {"text", tab.text}});
    }
    const Destination& destination = point.destination;
    return {{"version", format_version},
            {"directory", point.directory},
            {"options", point.options},
            {"task", point.task.text},
            {"variables", point.task.variables},
            {"secrets",
             {{"startUrl", destination.start_url},
              {"task", destination.task},
              {"domains", destination.bindings.value_or(Destination::Bindings())}}},
            {"openingActions", point.opening_actions},
            {"mayBeLocal", point.may_be_local},
            {"hasFlow", point.has_flow},
            {"isJob", point.is_job},
            {"login", point.login},
            {"profile", point.profile},
            {"tabs", tabs}};
}

ResumePoint point_in(const Json& json) {
    const Json& secrets = json.at("secrets");
    ResumePoint point{.directory = text_at(json, "directory"),
                      .options = json.at("options"),
                      .task = {text_at(json, "task"), json.at("variables").get<Variables>()},
                      .destination = {text_at(secrets, "startUrl"), text_at(secrets, "task"),
                                      secrets.at("domains").get<Destination::Bindings>()},
                      .opening_actions = json.at("openingActions"),
                      .may_be_local = flag_at(json, "mayBeLocal"),
                      .has_flow = flag_at(json, "hasFlow"),
                      .is_job = flag_at(json, "isJob"),
                      .login = text_at(json, "login"),
                      .profile = text_at(json, "profile")};
    for (const Json& tab : json.at("tabs")) {
        point.tabs.push_back({text_at(tab, "url"), text_at(tab, "reopenAt"), flag_at(tab, "current"),
                              flag_at(tab, "posted"), text_at(tab, "text")});
    }
    return point;
}

}  // namespace

std::string signing_key(const Environment& environment) {
    if (std::string key = read_key(environment); !key.empty()) return key;
    make_private_directory(environment.state_directory());
    const FileLock lock(key_file(environment), Progress(10s));
    if (read_key(environment).empty())
        write_atomically(key_file(environment), random_hex(key_digits), Readers::OwnerOnly);
    return read_key(environment);
}

void write_resume_point(const fs::path& run_dir, const ResumePoint& point, const std::string& key) {
    Json json = point_json(point);
    if (!key.empty()) json["signature"] = signature_of(to_text(json), key);
    write_atomically(run_dir / file_name, to_text(json, 2) + '\n', Readers::Anyone, Durability::Cached);
}

std::optional<FoundResumePoint> read_resume_point(const fs::path& run_dir, const Environment& environment) {
    const fs::path file = run_dir / file_name;
    if (std::error_code absent; !fs::exists(file, absent)) return std::nullopt;
    Json json = parse_json(read_file(file)).value_or(nullptr);
    if (number_at(json, "version") > format_version)
        throw Error(Code::BadInput, "{} is from a newer browser-agent. Update this one.", run_dir.string());
    try {
        const std::string signature = text_at(json, "signature");
        const std::string key = read_key(environment);
        json.erase("signature");
        return FoundResumePoint{point_in(json), !key.empty() && signature == signature_of(to_text(json), key)};
    } catch (const Json::exception&) {
        throw Error(Code::BadInput,
                    "{} is damaged. To go on without it, delete it, and give the run's options again as flags.",
                    file.string());
    }
}

}  // namespace browser_agent
