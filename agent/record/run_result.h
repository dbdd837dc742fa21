// Everything that a run leaves behind, as result.json holds it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/outcome.h"
#include "base/log.h"
#include "base/progress.h"
#include "cdp/context.h"
#include "vision/models/usage.h"

namespace browser_agent {

// Of result.json and events.jsonl.
inline constexpr int run_format_version = 1;

enum class StopReason : std::uint8_t { Done, Fail, Loop, MaxSteps, MaxFailures, Budget, Timeout, Interrupted, Error };

[[nodiscard]] std::string_view name_of(StopReason reason);

// A mend is a replay that a model had to finish.
enum class DoneBy : std::uint8_t { Model, Replay, Mend };

struct StepRecord {
    std::string url;
    std::filesystem::path screenshot;
    std::string goal;
    Usage usage;
    std::string problem;  // Why the reply could not be used.
    std::vector<Outcome> actions;
};

struct RunResult {
    std::string name;
    std::string task;
    std::vector<std::string> further_tasks;  // Given with `resume`.
    std::string model;
    std::string started_at;  // ISO 8601, with the local offset.

    StopReason stop_reason = StopReason::Error;
    Json result;                // The answer, or else why there is none.
    std::optional<Code> error;  // If stop_reason is Error.
    DoneBy done_by = DoneBy::Model;
    std::vector<std::string> warnings;  // What its reader should check, even after a success.
    // Each text that a field did not keep, and all that was typed into that field afterwards. Not in result.json.
    std::vector<SpoiltValue> field_history;

    std::string final_url;
    std::filesystem::path final_screenshot;
    std::filesystem::path video;
    std::filesystem::path run_dir;
    std::vector<std::string> extracted_content;
    std::vector<std::filesystem::path> files;  // That the run wrote.
    std::vector<std::filesystem::path> downloads;
    std::vector<UnfinishedDownload> unfinished_downloads;
    std::string login_not_saved;  // Why, or empty.

    Duration duration{};
    Duration model_time{};
    Usage usage;
    std::map<std::string, Usage> usage_by_model;
    std::vector<Outcome> initial_actions;
    std::vector<StepRecord> steps;
    // Those from before the run was resumed, as the result lists them.
    Json earlier_initial_actions = Json::array();
    Json earlier_steps = Json::array();

    [[nodiscard]] std::size_t step_count() const { return earlier_steps.size() + steps.size(); }
    [[nodiscard]] bool success() const { return stop_reason == StopReason::Done; }
};

void to_json(Json& json, const UnfinishedDownload& download);
void to_json(Json& json, const StepRecord& step);
void to_json(Json& json, const RunResult& result);

// A sentence that names them, or nothing.
[[nodiscard]] std::string sentence_about(const std::vector<UnfinishedDownload>& downloads);
// Says what the run was to keep and did not.
void log_losses(const RunResult& result, const Log& log);

}  // namespace browser_agent
