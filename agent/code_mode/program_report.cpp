#include "agent/code_mode/program_report.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace browser_agent::code_mode {
namespace {

// In bytes. Together they fit among a step's results.
constexpr std::size_t longest_value = 9000;
constexpr std::size_t longest_notes = 5000;
constexpr std::size_t longest_aside = 1500;

std::string cut_for_report(const std::string& text, std::size_t bytes) {
    if (text.size() <= bytes) return text;
    return fmt::format("{}… ({} more bytes are not shown. files.write keeps any amount.)", prefix_of(text, bytes),
                       text.size() - bytes);
}

// The last lines say how far it got.
std::string end_of(const Json& lines, std::size_t bytes) {
    std::string text;
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (text.size() >= bytes)
            return fmt::format("\n({} before these){}", counted(lines.rend() - line, "line"), text);
        text.insert(0, '\n' + cut_for_report(line->get<std::string>(), bytes - text.size() / 2));
    }
    return text;
}

std::string place_of(const Json& origin) {
    const int line = integer_at(member(origin, "source"), "line");
    std::string operation = text_at(origin, "operation");
    if (line == 0) return operation;
    return fmt::format("line {}{}", line, operation.empty() ? "" : fmt::format(" ({})", operation));
}

std::string notes_of(const Json& output) {
    std::vector<std::pair<std::string, int>> notes;
    for (const Json& operation : output["operations"]) {
        const Json& error = member(operation, "error");
        std::string note = text_at(operation, "output");
        if (!error.is_null() && operation["operationIndex"] != member(output["error"], "operationIndex"))
            note = fmt::format("caught {}: {} {}", text_at(error, "code"), text_at(error, "message"), note);
        if (note.empty()) continue;
        note = fmt::format("At {}: {}", place_of(operation), trim(note));
        const auto same = std::ranges::find(notes, note, &std::pair<std::string, int>::first);
        ++(same == notes.end() ? notes.emplace_back(note, 0) : *same).second;
    }
    Json lines = Json::array();
    for (const auto& [note, times] : notes)
        lines.push_back(note + (times > 1 ? fmt::format(" ({} times)", times) : ""));
    return end_of(lines, longest_notes);
}

std::string progress_of(const ScriptResult& result) {
    const ProgramTrace& trace = result.trace;
    std::string text = "It did " + counted(trace.actions, "action");
    if (trace.accepted_writes > 0)
        text += fmt::format(", and servers took {}", counted(trace.accepted_writes, "write"));
    if (result.effects.failed_requests > 0)
        text += fmt::format(". {} FAILED", counted(result.effects.failed_requests, "request"));
    const std::size_t caught = trace.failed_operations - (result.failed() && trace.failed_operations > 0 ? 1 : 0);
    text += caught > 0 ? fmt::format(". It went on past {}.", counted(caught, "failed call")) : ".";
    if (!result.failed() || trace.actions == 0) return trace.actions + caught > 0 || result.failed() ? text : "";
    return fmt::format("{} They stay done, so do not repeat them. The last: {}.", text, join(trace.last_actions, "; "));
}

}  // namespace

std::string report_of(const ScriptResult& result) {
    const Json& output = result.output;
    const Json& value = output["value"];
    std::string text;
    if (!result.failed()) {
        text = "Returned: " + cut_for_report(plain_text(value), longest_value);
    } else if (const std::string place = place_of(output["error"]); !place.empty()) {
        text = fmt::format("That was at {}.", place);
    }
    if (const Json& matches = member(output["error"], "matches"); !matches.empty())
        text += " Among them: " + shorten(to_text(matches), longest_aside);
    if (const std::string progress = progress_of(result); !progress.empty()) text += '\n' + progress;
    if (!output["checkpoints"].empty())
        text += "\nCheckpoints: " + cut_for_report(to_text(output["checkpoints"]), longest_aside);
    text += notes_of(output);
    // A program that returns little may print its result.
    const std::size_t room = std::max(longest_aside, (longest_value - std::min(longest_value, text.size())) / 2);
    if (!output["text"].empty()) text += "\nText:" + end_of(output["text"], room);
    if (!output["logs"].empty()) text += "\nLogs:" + end_of(output["logs"], room);
    return std::string(trim(text));
}

}  // namespace browser_agent::code_mode
