#include "cli/tab/visit.h"

#include "agent/server/tools.h"
#include "base/os/sockets.h"
#include "cli/invocation/command.h"
#include "cli/tab/forwarded_command.h"
#include "cli/tab/wire.h"

namespace browser_agent::tab {
namespace {

constexpr Duration request_timeout = 1min;

// A guard that is given and then ignored would be worse than an error.
void require_same_options(const Json& given, const Json& in_force) {
    for (const auto& [name, value] : given.items()) {
        if (name == "json" || name == "logLevel" || value == member(in_force, name)) continue;
        throw Error(Code::BadInput,
                    "This browser was started with another value of {}. End it with `tab close` first, or name "
                    "another with --browser.",
                    name);
    }
}

}  // namespace

Visit::Visit(Descriptor line) : line_(std::move(line)), stream_(line_.number(), line_.number(), longest_message) {}

const Json& Visit::request(const std::stop_token& stop) {
    if (!request_) request_ = stream_.receive(Progress(request_timeout, stop)).value_or(nullptr);
    return *request_;
}

void Visit::start(ToolServer& tool_server, const Json& options, const Descriptor& endings) {
    thread_ = std::jthread([this, &tool_server, &options, &endings](const std::stop_token& stop) {
        try {
            serve(tool_server, options, stop);
        } catch (const Error& error) {
            stream_.send({{"status", static_cast<int>(exit_status_for(error.code()))}, {"failure", error.what()}});
        }
        has_ended_ = true;
        std::ignore = write_all(endings.number(), "!");
    });
}

pollfd Visit::hang_up_watch() const {
    return watch_for_hang_up(thread_.get_stop_token().stop_requested() ? -1 : line_.number());
}

void Visit::serve(ToolServer& tool_server, const Json& options, const std::stop_token& stop) {
    std::optional<ForwardedCommand> forwarded;
    if (request(stop).contains("words")) {
        forwarded = read_forwarded_command(request(stop));
        if (!forwarded) return;
        request_ = forwarded->request;
        stream_.send(forwarded->acceptance);
    }
    Json last;
    try {
        last = message_for(answer(tool_server, options, stop));
    } catch (const Error& error) {
        last = message_for({.error = error});
    }
    stream_.send(forwarded ? forwarded->present(std::move(last)) : last);
}

ToolAnswer Visit::answer(ToolServer& tool_server, const Json& options, const std::stop_token& stop) {
    const Json& asked = request(stop);
    const ToolSpec* tool = find_tool(text_at(asked, "tool"));
    if (text_at(asked, "tool") != "connection_finalize") {
        if (integer_at(asked, "version") != wire_version || tool == nullptr)
            throw Error(Code::BadInput,
                        "This browser is kept by another version of the program. End it with `tab close`.");
        require_same_options(member(asked, "options"), options);
    }
    Caller caller{.report = [this](std::string_view note) { stream_.send({{"note", note}}); },
                  .stop = stop,
                  .who = "browser-agent tab"};
    if (flag_at(asked, "canAsk"))
        caller.ask = [this](const Question& question, const Progress& progress) { return ask(question, progress); };
    return tool_server.accept(*tool, member(asked, "arguments"))(caller);
}

std::optional<std::string> Visit::ask(const Question& question, const Progress& progress) {
    const std::scoped_lock lock(asking_mutex_);
    stream_.send({{"question", question.text}, {"choices", question.choices}});
    const Json answer = member(stream_.receive(progress).value_or(nullptr), "answer");
    return answer.is_string() ? std::optional(answer.get<std::string>()) : std::nullopt;
}

}  // namespace browser_agent::tab
