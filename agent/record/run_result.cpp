#include "agent/record/run_result.h"

#include <array>

#include "base/text.h"

namespace browser_agent {
namespace {

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

}  // namespace

std::string_view name_of(StopReason reason) {
    constexpr std::array names{"done",   "fail",    "loop",        "max_steps", "max_failures",
                               "budget", "timeout", "interrupted", "error"};
    return names.at(static_cast<std::size_t>(reason));
}

std::string sentence_about(const std::vector<UnfinishedDownload>& downloads) {
    std::vector<std::string> parts;
    for (const auto& [name, reason] : downloads) parts.push_back(fmt::format("{} ({})", in_quotes(name), reason));
    if (parts.empty()) return "";
    return fmt::format("{} did not finish: {}.", counted(parts.size(), "download"), shorten(join(parts, ", "), 500));
}

void log_losses(const RunResult& result, const Log& log) {
    if (!result.unfinished_downloads.empty()) log.warn("{}", sentence_about(result.unfinished_downloads));
    if (!result.login_not_saved.empty()) log.error("{}", result.login_not_saved);
}

void to_json(Json& json, const UnfinishedDownload& download) {
    json = {{"name", download.name}, {"reason", download.reason}};
}

void to_json(Json& json, const StepRecord& step) {
    json = {{"url", step.url},     {"screenshot", text_or_null(step.screenshot)}, {"goal", text_or_null(step.goal)},
            {"usage", step.usage}, {"problem", text_or_null(step.problem)},       {"actions", step.actions}};
}

void to_json(Json& json, const RunResult& result) {
    json = {{"version", run_format_version},
            {"success", result.success()},
            {"result", result.result},
            {"stopReason", name_of(result.stop_reason)},
            {"errorCode", result.error ? Json(code_name(*result.error)) : Json()},
            {"doneBy", std::array{"model", "replay", "mend"}.at(static_cast<std::size_t>(result.done_by))},
            {"warnings", result.warnings},
            {"name", text_or_null(result.name)},
            {"task", result.task},
            {"furtherTasks", result.further_tasks},
            {"model", result.model},
            {"startedAt", result.started_at},
            {"durationMs", result.duration.count()},
            {"modelMs", result.model_time.count()},
            {"finalUrl", text_or_null(result.final_url)},
            {"finalScreenshot", text_or_null(result.final_screenshot)},
            {"videoPath", text_or_null(result.video)},
            {"runDir", result.run_dir},
            {"extractedContent", result.extracted_content},
            {"files", result.files},
            {"downloads", result.downloads},
            {"unfinishedDownloads", result.unfinished_downloads},
            {"loginNotSaved", text_or_null(result.login_not_saved)},
            {"usage", result.usage},
            {"usageByModel", result.usage_by_model},
            {"initialActions", result.earlier_initial_actions},
            {"steps", result.earlier_steps}};
    for (const Outcome& outcome : result.initial_actions) json["initialActions"].push_back(outcome);
    for (const StepRecord& step : result.steps) json["steps"].push_back(step);
}

}  // namespace browser_agent
