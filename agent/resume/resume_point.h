// What `resume` needs besides the events: resume.json in the run's folder. It is signed with a key that only its
// owner has, since options can start programs and say where an API key goes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "agent/task/task.h"
#include "base/json.h"
#include "base/os/environment.h"
#include "credentials/load_secrets.h"

namespace browser_agent {

struct KeptTab {
    std::string url;
    // Its own address, or that of the last page before it that can be opened again. May be empty.
    std::string reopen_at;
    bool is_current = false;
    bool is_posted = false;
    std::string text;  // What a posted page showed, if it was read.

    friend bool operator==(const KeptTab&, const KeptTab&) = default;
};

// Holds no secret.
struct ResumePoint {
    std::filesystem::path directory;  // The working directory.
    Json options;                     // As options_to_keep gives them.
    Task task;
    Destination destination;
    Json opening_actions = Json::array();
    bool may_be_local = false;
    bool has_flow = false;
    bool is_job = false;
    std::string login;    // The name of the kept login, or empty.
    std::string profile;  // Of the person's browser, as the extension names it. Empty for any other.
    std::vector<KeptTab> tabs;
};

struct FoundResumePoint {
    ResumePoint point;
    bool is_own = false;  // This user's program wrote it, and nobody has changed it.
};

// Makes it at the first call. Throws FileSystem.
[[nodiscard]] std::string signing_key(const Environment& environment);

// An empty key signs nothing. Throws FileSystem.
void write_resume_point(const std::filesystem::path& run_dir, const ResumePoint& point, const std::string& key);
// Nothing if the folder has none. Throws BadInput.
[[nodiscard]] std::optional<FoundResumePoint> read_resume_point(const std::filesystem::path& run_dir,
                                                                const Environment& environment);

}  // namespace browser_agent
