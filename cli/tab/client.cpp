#include "cli/tab/client.h"

#include <sys/wait.h>

#include "base/processes.h"
#include "base/sockets.h"
#include "base/text.h"
#include "cli/message_stream.h"
#include "cli/polling.h"
#include "cli/tab/wire.h"
#include "cli/terminal.h"

namespace browser_agent::tab {
namespace {

// For another command's process, which is starting or ending.
constexpr Duration handover_patience = 2min;
constexpr Duration handover_poll_interval = 10ms;

struct Line {
    Descriptor socket;
    std::optional<pid_t> started;
};

// Not a Subprocess: it outlives this one, and at first stays in its process group, so that it can use the terminal.
Line start_daemon(const Rendezvous& rendezvous, const Descriptor& lock, const Invocation& invocation) {
    auto [ours, theirs] = socket_pair();
    std::vector<std::string> words{own_executable(), "tab", std::string(serving_verb),
                                   "--browser=" + rendezvous.name()};
    if (invocation.arguments.contains("--idle")) words.push_back("--idle=" + invocation.argument("--idle"));
    const auto id =
        start_independent(words, {{first_line_descriptor, theirs.number()}, {lock_descriptor, lock.number()}});
    if (!id) throw Error(Code::BrowserUnavailable, "Cannot start the background process: {}.", last_system_error());
    return {std::move(ours), id};
}

std::optional<Line> reach(const Rendezvous& rendezvous, IfAbsent if_absent, const Invocation& invocation) {
    for (const Progress progress(handover_patience, invocation.stop);; progress.pause(handover_poll_interval)) {
        if (Descriptor socket = rendezvous.connect(); socket.is_open()) return Line{std::move(socket)};
        const Descriptor lock = rendezvous.try_lock();
        if (!lock.is_open()) continue;
        if (if_absent == IfAbsent::GiveUp) return std::nullopt;
        return start_daemon(rendezvous, lock, invocation);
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

}  // namespace

std::optional<Json> call_daemon(const Rendezvous& rendezvous, std::string_view tool, const Json& arguments,
                                IfAbsent if_absent, const Invocation& invocation) {
    const auto line = reach(rendezvous, if_absent, invocation);
    if (!line) return std::nullopt;
    Json options = Json::object();
    for (const auto& [name, setting] : invocation.settings) options[name] = setting.value;
    const AskPerson person = person_at_terminal(Echo::Shown);
    MessageStream stream(line->socket.number(), line->socket.number(), longest_message);
    stream.send({{"version", wire_version},
                 {"tool", tool},
                 {"arguments", arguments},
                 {"options", options},
                 {"canAsk", person != nullptr}});

    std::optional<Json> last;
    const Progress progress(no_limit, invocation.stop);
    while (auto message = stream.receive(progress)) {
        if (message->contains("note")) invocation.log.info("{}", text_at(*message, "note"));
        if (message->contains("question") && person) stream.send(answer_to(*message, person, progress));
        if (!message->contains("status")) continue;
        last = std::move(message);
        // Otherwise the process may be about to end, and the next command must not reach it.
        if (if_absent == IfAbsent::GiveUp && tool != "connection_finalize" && !last->contains("failure")) break;
    }
    return last ? *last : ending_of(*line);
}

}  // namespace browser_agent::tab
