#include "cli/tab/client.h"

#include <sys/wait.h>

#include "base/os/processes.h"
#include "base/os/sockets.h"
#include "base/text.h"
#include "cli/serving/message_stream.h"
#include "cli/tab/wire.h"
#include "cli/terminal/console.h"
#include "cli/terminal/polling.h"
#include "cli/terminal/terminal.h"

namespace browser_agent::tab {
namespace {

// For another command's process, which is starting or ending.
constexpr Duration handover_timeout = 2min;
constexpr Duration handover_poll_interval = 10ms;

struct Line {
    Descriptor socket;
    std::optional<pid_t> started;
};

// Not a Subprocess: it outlives this one, and at first stays in its process group, so that it can use the terminal.
Line start_daemon(const DaemonAddress& address, const Descriptor& lock, const Invocation& invocation) {
    auto [ours, theirs] = socket_pair();
    std::vector<std::string> words{own_executable(), "tab", std::string(serving_verb), "--browser=" + address.name()};
    if (invocation.arguments.contains("--idle")) words.push_back("--idle=" + invocation.argument("--idle"));
    const auto id =
        start_independent(words, {{first_line_descriptor, theirs.number()}, {lock_descriptor, lock.number()}});
    if (!id) throw Error(Code::BrowserUnavailable, "Cannot start the background process: {}.", last_system_error());
    return {std::move(ours), id};
}

std::optional<Line> reach(const DaemonAddress& address, IfAbsent if_absent, const Invocation& invocation) {
    for (const Progress progress(handover_timeout, invocation.stop);; progress.pause(handover_poll_interval)) {
        if (Descriptor socket = address.connect(); socket.is_open()) return Line{std::move(socket)};
        const Descriptor lock = address.try_lock();
        if (!lock.is_open()) continue;
        if (if_absent == IfAbsent::GiveUp) return std::nullopt;
        return start_daemon(address, lock, invocation);
    }
}

Json answer_to(const Json& message, const AskPerson& person, const Progress& progress) {
    const auto choices = member(message, "choices").get<std::vector<std::string>>();
    const std::string question = text_at(message, "question");
    const auto answer =
        person(choices.empty() ? question : fmt::format("{} ({})", question, join(choices, ", ")), progress);
    return {{"answer", answer ? Json(*answer) : Json()}};
}

// A process that could not start has said why, on this command's stderr.
Json ending_of(const Line& line) {
    int status = 0;
    if (line.started && waitpid(*line.started, &status, 0) > 0 && WIFEXITED(status) && WEXITSTATUS(status) != 0)
        return {{"status", WEXITSTATUS(status)}};
    throw Error(Code::BrowserUnavailable,
                "The background process ended before it answered. Start anew with `tab open`.");
}

Json await_answer(const Line& line, MessageStream& stream, bool may_end, const Log& log, const std::stop_token& stop) {
    const AskPerson person = person_at_terminal(Echo::Shown);
    std::optional<Json> last;
    const Progress progress(no_limit, stop);
    while (auto message = stream.receive(progress)) {
        if (message->contains("note")) log.info("{}", text_at(*message, "note"));
        if (message->contains("question") && person) stream.send(answer_to(*message, person, progress));
        if (!message->contains("status")) continue;
        last = std::move(message);
        // Otherwise the process may be about to end, and the next command must not reach it.
        if (!may_end && !last->contains("failure")) break;
    }
    return last ? *last : ending_of(line);
}

// Only a guess, which the process checks with the real parser.
std::string browser_named_in(const std::vector<std::string>& words) {
    constexpr std::string_view joined = "--browser=";
    std::string name(default_browser_name);
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at - 1] == "--browser") name = words[at];
        if (words[at].starts_with(joined)) name = words[at].substr(joined.size());
    }
    return name;
}

}  // namespace

Json request_message(std::string_view tool, const Json& arguments, const Settings& settings, bool can_ask) {
    Json options = Json::object();
    for (const auto& [name, setting] : settings) options[name] = setting.value;
    return {
        {"version", wire_version}, {"tool", tool}, {"arguments", arguments}, {"options", options}, {"canAsk", can_ask}};
}

bool may_end_daemon(std::string_view tool, IfAbsent if_absent) {
    return if_absent == IfAbsent::Start || tool == "connection_finalize";
}

std::optional<Json> call_daemon(const DaemonAddress& address, std::string_view tool, const Json& arguments,
                                IfAbsent if_absent, const Invocation& invocation) {
    const auto line = reach(address, if_absent, invocation);
    if (!line) return std::nullopt;
    MessageStream stream(line->socket.number(), line->socket.number(), longest_message);
    stream.send(request_message(tool, arguments, invocation.settings, person_at_terminal(Echo::Shown) != nullptr));
    return await_answer(*line, stream, may_end_daemon(tool, if_absent), invocation.log, invocation.stop);
}

ExitStatus print_answer(const Json& answer, const Log& log) {
    if (answer.contains("data")) print_json(member(answer, "data"));
    if (const std::string text = text_at(answer, "text"); !text.empty()) print_result(text);
    if (answer.contains("failure")) log.error("{}", text_at(answer, "failure"));
    return static_cast<ExitStatus>(integer_at(answer, "status"));
}

std::optional<ExitStatus> forward_to_daemon(const std::vector<std::string>& words, const Environment& environment,
                                            const std::stop_token& stop) {
    std::error_code no_folder;
    const std::string name = browser_named_in(words);
    const Json command{{"version", wire_version},
                       {"words", words},
                       {"browser", name},
                       {"environment", environment.variables},
                       {"folder", std::filesystem::current_path(no_folder).string()},
                       {"canAsk", person_at_terminal(Echo::Shown) != nullptr}};
    // What is not UTF-8 would arrive changed.
    if (no_folder || parse_json(to_text(command)) != command) return std::nullopt;

    std::optional<Log> log;  // Once the process has accepted.
    try {
        const Line line{DaemonAddress(environment, name).connect()};
        if (!line.socket.is_open()) return std::nullopt;
        MessageStream stream(line.socket.number(), line.socket.number(), longest_message);
        stream.send(command);
        // A process that declines closes the socket. One of an older version answers with a failure first.
        while (const auto message = stream.receive(Progress(no_limit, stop))) {
            if (!flag_at(*message, "accepted")) continue;
            log = stderr_log(static_cast<LogLevel>(integer_at(*message, "logLevel")));
            const ExitStatus status =
                print_answer(await_answer(line, stream, flag_at(*message, "mayEnd"), *log, stop), *log);
            Console::of_this_process().require_output_written();
            return status;
        }
    } catch (const Error& error) {
        if (!log) return std::nullopt;
        log->error("{}", error.what());
        return exit_status_for(error.code());
    }
    return std::nullopt;
}

}  // namespace browser_agent::tab
