#include "cli/report/past_run.h"

#include <algorithm>
#include <ranges>

#include "agent/record/action_words.h"
#include "agent/record/run_result.h"
#include "base/error.h"
#include "base/text.h"
#include "vision/observation/observation.h"

namespace browser_agent {
namespace {

bool has_event(const PastRun& run, std::string_view type) {
    return std::ranges::any_of(run.events, [&](const Json& event) { return text_at(event, "type") == type; });
}

Json retyped(Json fields, std::string_view type, int step = 0) {
    fields.update({{"type", type}, {"step", step}});
    return fields;
}

void read_events(PastRun& run) {
    const fs::path path = run.folder / "events.jsonl";
    if (!plain_file_size(path)) return;
    const std::string text = read_file(path);  // Not decoded, as a kill can tear a line within a character.
    int damaged = 0;
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line = trim({part.begin(), part.end()});
        if (line.empty()) continue;
        auto event = line.starts_with('{') ? parse_json(line) : std::nullopt;
        if (event && !text_at(*event, "type").empty()) {
            run.events.push_back(std::move(*event));
        } else {
            ++damaged;
        }
    }
    if (damaged == 1) run.notices.emplace_back("One line of events.jsonl is damaged, and is left out.");
    if (damaged > 1)
        run.notices.push_back(fmt::format("{} lines of events.jsonl are damaged, and are left out.", damaged));
}

void add_actions(PastRun& run, const Json& actions, int step) {
    for (const Json& action : actions) {
        if (!action.is_object()) continue;
        Json asked = action;
        for (const char* of_outcome : {"ok", "output", "error"}) asked.erase(of_outcome);
        run.events.push_back(
            retyped({{"words", plain_words(asked, Observation())}, {"action", action}}, "action", step));
    }
}

// The events that the result implies.
void add_steps(PastRun& run, const Json& result) {
    run.notices.emplace_back("events.jsonl is missing or empty, so the model's reasoning and prompts are not known.");
    add_actions(run, list_at(result, "initialActions"), 0);
    int number = 0;
    for (const Json& step : list_at(result, "steps")) {
        ++number;
        if (!step.is_object()) continue;
        run.events.push_back(retyped(step, "observation", number));
        if (count_at(member(step, "usage"), "calls") > 0) run.events.push_back(retyped(step, "model_call", number));
        run.events.push_back(retyped(step, "decision", number));
        add_actions(run, list_at(step, "actions"), number);
    }
}

void complete_from_result(PastRun& run) {
    if (has_event(run, "run_start") && has_event(run, "run_end")) return;
    const Json result = json_in(run.folder / "result.json");
    if (text_at(result, "stopReason").empty()) return;
    if (run.events.empty()) add_steps(run, result);
    if (!has_event(run, "run_start")) run.events.insert(run.events.begin(), retyped(result, "run_start"));
    if (!has_event(run, "run_end")) run.events.push_back(retyped(result, "run_end"));
}

// The likeliest mistake is to name the folder that holds the runs.
Error no_run_in(const fs::path& folder) {
    fs::path newest;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
        if (plain_file_size(entry.path() / "events.jsonl")) newest = std::max(newest, entry.path());
    }
    if (!newest.empty())
        return {Code::BadInput, "{} is a folder of runs. Name one of them, such as {}.", folder.string(),
                newest.string()};
    return {Code::BadInput, "{} has no events.jsonl or result.json that can be read. Name a run's folder.",
            folder.string()};
}

}  // namespace

PastRun read_past_run(const fs::path& folder_or_file) {
    std::error_code error;
    const fs::file_status status = fs::status(folder_or_file, error);
    if (error)
        throw Error(Code::BadInput, "Cannot read {}: {}. Check the path.", folder_or_file.string(), error.message());
    PastRun run{fs::is_directory(status) ? folder_or_file : fs::absolute(folder_or_file).parent_path()};
    read_events(run);
    complete_from_result(run);
    if (run.events.empty()) throw no_run_in(run.folder);
    if (number_at(run.events.front(), "version") > run_format_version) {
        throw Error(Code::BadInput, "{} is from a newer browser-agent. Update this one.", run.folder.string());
    }
    return run;
}

std::optional<std::uintmax_t> plain_file_size(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(path, error))) return std::nullopt;
    const auto size = fs::file_size(path, error);
    return error ? std::nullopt : std::optional(size);
}

Json json_in(const fs::path& path) {
    try {
        return plain_file_size(path) ? parse_json(read_text_file(path)).value_or(nullptr) : Json();
    } catch (const Error&) {
        return nullptr;
    }
}

const Json& list_at(const Json& object, std::string_view key) {
    static const Json none = Json::array();
    const Json& list = member(object, key);
    return list.is_array() ? list : none;
}

}  // namespace browser_agent
