#include "agent/record/earlier_run.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <utility>

#include "agent/actions/handlers/reading.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// The model is told of so many of the last actions of a program that was cut off.
constexpr std::size_t most_told_of_program = 5;
constexpr std::size_t longest_cut_off = 2000;

constexpr std::string_view unknown_outcome_remark =
    "The run was cut off during an action, which may or may not have taken effect. Find out on the site before you do "
    "any of it again.";

Committed committed_in(const Json& error) {
    const Json& committed = member(error, "committed");
    if (!committed.is_boolean()) return Committed::Unknown;
    return committed == true ? Committed::Yes : Committed::No;
}

std::string said_of(const Json& action) {
    if (flag_at(action, "ok")) return text_at(action, "output");
    const Json& error = member(action, "error");
    return failure_text(text_at(error, "code"), text_at(error, "message"), committed_in(error),
                        text_at(action, "output"));
}

// Such an error tells why the waiting ended, and not what the site made of the action.
bool was_cut_off(const Json& action) {
    const std::string code = text_at(member(action, "error"), "code");
    return spec_named(text_at(action, "action")).changes_something() &&
           std::ranges::any_of(std::array{Code::Interrupted, Code::Timeout, Code::BrowserUnavailable},
                               [&](Code each) { return code_name(each) == code; });
}

Duration milliseconds_at(const Json& event, std::string_view key) {
    constexpr Duration longest = 24h * 365;  // A clock counts in nanoseconds, which more could overflow.
    return std::min(Duration(count_at(event, key)), longest);
}

class EventReader {
public:
    EventReader(const Json& start, int window, bool has_flow)
        : run_{.result = {.name = text_at(start, "name"),
                          .task = text_at(start, "task"),
                          .started_at = text_at(start, "startedAt")},
               .conversation = Conversation(text_at(start, "task"), window)},
          has_flow_(has_flow) {}

    void read(const Json& event) {
        RunResult& result = run_.result;
        result.duration = std::max(result.duration, milliseconds_at(event, "atMs"));
        const std::string type = text_at(event, "type");
        if (type == "observation") run_.last_url = text_at(event, "url");
        if (type == "model_call") read_call(event);
        if (type == "decision") read_decision(event);
        if (type == "action_start") read_start(event);
        if (type == "action") read_action(event);
        if (type == "warning") result.warnings.push_back(text_at(event, "text"));
        if (type == "field")
            result.field_history.push_back({text_at(event, "field"), text_at(event, "asked"), text_at(event, "held")});
        if (type == "taken_over" || type == "handed_back") is_taken_over_ = type == "taken_over";
        if (type == "handed_back") run_.conversation.add_takeover(text_at(event, "note"));
        if (type == "run_end") read_end(event);
        if (type == "run_resumed") {
            close_part();
            if (const std::string task = text_at(event, "furtherTask"); !task.empty()) {
                result.further_tasks.push_back(task);
                run_.conversation.add_further_task(task);
            }
        }
    }

    [[nodiscard]] EarlierRun finish() && {
        close_part();
        return std::move(run_);
    }

private:
    struct Begun {
        std::string name;
        std::string words;
    };

    // The event's step, which begins with its first such event.
    Json& step_of(const Json& event) {
        Json& steps = run_.result.earlier_steps;
        if (steps.empty() || std::cmp_greater(integer_at(event, "step"), steps.size()))
            steps.push_back(StepRecord{.url = run_.last_url});
        return steps.back();
    }

    Json& actions_so_far() {
        RunResult& result = run_.result;
        return result.earlier_steps.empty() ? result.earlier_initial_actions : result.earlier_steps.back()["actions"];
    }

    void read_call(const Json& event) {
        RunResult& result = run_.result;
        const auto usage = member(event, "usage").get<Usage>();
        result.model_time += milliseconds_at(event, "durationMs");
        if (usage.calls == 0) return;
        result.usage += usage;
        result.usage_by_model[text_at(event, "model")] += usage;
        if (integer_at(event, "step") == 0) return;
        Json& of_step = step_of(event)["usage"];
        of_step = of_step.get<Usage>() += usage;
    }

    void read_decision(const Json& event) {
        Json& step = step_of(event);
        for (const char* key : {"screenshot", "goal", "problem"}) {
            if (const std::string text = text_at(event, key); !text.empty()) step[key] = text;
        }
        run_.conversation.begin_step(static_cast<int>(run_.result.earlier_steps.size()),
                                     {.memory = text_at(event, "memory"), .goal = text_at(event, "goal")});
        run_.conversation.set_answer(std::nullopt);
        not_begun_ = member(event, "actions").size();
        is_in_doubt_ = false;
    }

    // An action that is tried again has several starts. Those of a program lie between its own start and end.
    void read_start(const Json& event) {
        run_.has_acted = true;
        const Begun begun{text_at(event, "name"), text_at(event, "words")};
        (spec_named(begun.name).has_parts ? program_ : action_) = begun;
    }

    void read_action(const Json& event) {
        const Json& action = member(event, "action");
        const std::string words = text_at(event, "words");
        const std::string name = text_at(action, "action");
        action_.reset();
        if (flag_at(action, "inProgram")) {
            done_by_program_.push_back(fmt::format("{}: {}", words, flag_at(action, "ok") ? "ok" : "failed"));
            return;
        }
        actions_so_far().push_back(action);
        is_in_doubt_ = was_cut_off(action);
        if (!is_in_doubt_) done_by_program_.clear();
        program_.reset();
        if (not_begun_ > 0) --not_begun_;
        if (name == ExtractAction::name && flag_at(action, "ok"))
            run_.result.extracted_content.push_back(text_at(action, "output"));
        last_replayed_.reset();
        if (has_flow_ && integer_at(event, "step") == 0 && flag_at(action, "ok")) {
            run_.conversation.add_replayed(words);
            if (!spec_named(name).is_finding && !spec_named(name).has_parts) {
                last_replayed_ = {words, said_of(action)};
                return;
            }
        }
        run_.conversation.add_result(words, said_of(action), !spec_named(name).changes_by_itself());
        if (const std::string answer = text_at(event, "userAnswer"); !answer.empty())
            run_.conversation.add_answer(words, answer);
    }

    void read_end(const Json& event) {
        run_.last_url = text_at(event, "finalUrl", run_.last_url);
        if (flag_at(event, "success"))
            run_.conversation.set_answer(text_at(event, "result", to_text(member(event, "result"))));
        // A replay that has no model ends with what went wrong, and the page no longer shows it once it is reloaded.
        if (has_flow_ && run_.result.earlier_steps.empty() && !flag_at(event, "success"))
            run_.conversation.add_notice("The replay failed: " + shorten(text_at(event, "result"), longest_cut_off));
    }

    // Where the run stopped.
    void close_part() {
        Conversation& conversation = run_.conversation;
        if (const auto last = std::exchange(last_replayed_, std::nullopt); last && run_.result.earlier_steps.empty())
            conversation.add_result(last->first, last->second, true);
        if (!done_by_program_.empty()) {
            const auto told = static_cast<std::ptrdiff_t>(std::min(done_by_program_.size(), most_told_of_program));
            conversation.add_result(
                fmt::format("The program had done {}, ending with", counted(done_by_program_.size(), "action")),
                join({done_by_program_.end() - told, done_by_program_.end()}, "; "), true);
        }
        for (const std::optional<Begun>& begun : {action_, program_}) {
            if (!begun) continue;
            conversation.add_notice("Cut off, and its outcome is unknown: " + shorten(begun->words, longest_cut_off));
            if (program_ && !spec_named(begun->name).has_parts) continue;
            actions_so_far().push_back({{"action", begun->name},
                                        {"ok", false},
                                        {"output", ""},
                                        {"error",
                                         {{"code", code_name(Code::OutcomeUnknown)},
                                          {"message", "The run was cut off during this action."},
                                          {"committed", "unknown"}}}});
        }
        const bool was_killed = action_ || program_;
        if (was_killed && not_begun_ > 0) --not_begun_;
        if (was_killed || is_in_doubt_) conversation.add_remark(std::string(unknown_outcome_remark));
        if (not_begun_ > 0)
            conversation.add_remark(fmt::format("The last {} of your actions did not run.", not_begun_));
        if (std::exchange(is_taken_over_, false)) conversation.add_takeover("");
        action_.reset();
        program_.reset();
        done_by_program_.clear();
        not_begun_ = 0;
        is_in_doubt_ = false;
    }

    EarlierRun run_;
    bool has_flow_;
    bool is_taken_over_ = false;
    std::optional<Begun> action_;
    std::optional<Begun> program_;
    std::optional<std::pair<std::string, std::string>> last_replayed_;  // Its words and its output.
    std::vector<std::string> done_by_program_;
    std::size_t not_begun_ = 0;  // Of the last decision's actions.
    bool is_in_doubt_ = false;   // The last action was cut off, but has an end.
};

// Those that a kill left half written are removed.
std::vector<fs::path> finished_downloads(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) files.push_back(entry.path());
    std::erase_if(files,
                  [&](const fs::path& file) { return file.extension() == ".crdownload" && fs::remove(file, absent); });
    std::ranges::sort(files);
    return files;
}

}  // namespace

EarlierRun read_earlier_run(const fs::path& folder, int history_window, bool has_flow) {
    std::ifstream file(folder / "events.jsonl");
    std::string line;
    std::getline(file, line);
    const Json start = parse_json(line).value_or(nullptr);
    if (text_at(start, "type") != "run_start" || trim(text_at(start, "task")).empty()) {
        throw Error(Code::BadInput, "The events in {} do not begin with a run's task. Start the task anew with `run`.",
                    folder.string());
    }
    if (number_at(start, "version") > run_format_version)
        throw Error(Code::BadInput, "{} is from a newer browser-agent. Update this one.", folder.string());

    EventReader reader(start, history_window, has_flow);
    bool is_damaged = false;
    while (std::getline(file, line)) {
        const auto event = parse_json(line);
        if (event) reader.read(*event);
        is_damaged = is_damaged || !event;
    }
    EarlierRun run = std::move(reader).finish();
    if (is_damaged) {
        run.conversation.add_remark(
            "Part of this run's record is lost, so more may have been done than is listed. Check on the site.");
    }
    run.result.run_dir = folder;
    run.result.downloads = finished_downloads(folder / "downloads");
    return run;
}

}  // namespace browser_agent
