#include "cli/tab/daemon.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <list>

#include "base/os/sockets.h"
#include "cli/serving/tool_server_setup.h"
#include "cli/tab/visit.h"
#include "cli/tab/wire.h"
#include "cli/terminal/polling.h"
#include "cli/terminal/terminal.h"
#include "config/env_file.h"

namespace browser_agent::tab {
namespace {

Descriptor inherited_line() {
    struct stat status{};
    if (fstat(first_line_descriptor, &status) != 0 || !S_ISSOCK(status.st_mode))
        throw Error(Code::BadInput, "The background process starts by itself. Use `browser-agent tab open URL`.");
    return Descriptor(first_line_descriptor);
}

// Whoever reads the first command's output waits until no process has it open.
void leave_terminal(const Descriptor& log) {
    setsid();
    const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing.number(), stream);
    if (log.is_open()) dup2(log.number(), STDERR_FILENO);
}

class Daemon {
public:
    Daemon(const DaemonAddress& address, const Invocation& invocation, Json options)
        : address_(address),
          stop_(invocation.stop),
          options_(std::move(options)),
          tool_server_(prepare_tool_server(invocation)),
          listener_(address.listen()) {}
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon() { address_.remove_socket(); }

    void serve(std::unique_ptr<Visit> first, Duration idle_limit) {
        admit(std::move(first));
        while (wait_for_news(visits_.empty() ? idle_limit : no_limit)) {
            for (Descriptor line; (line = accept_own_user(listener_)).is_open();)
                admit(std::make_unique<Visit>(std::move(line)));
            // The last command sees its socket close only once the next one cannot reach this process.
            const auto has_ended = [](const auto& visit) { return visit->has_ended(); };
            if (std::ranges::all_of(visits_, has_ended) && tool_server_.is_idle()) return;
            visits_.remove_if(has_ended);
        }
    }

private:
    void admit(std::unique_ptr<Visit> visit) {
        visits_.emplace_back(std::move(visit))->start(tool_server_, options_, endings_.writer);
    }

    bool wait_for_news(Duration limit) {
        std::vector<pollfd> watched{{listener_.number(), POLLIN, 0}, {endings_.reader.number(), POLLIN, 0}};
        for (const auto& visit : visits_) watched.push_back(visit->hang_up_watch());
        if (!wait_for_any(watched, Progress(limit, stop_))) return false;
        auto watch = watched.begin() + 2;
        for (const auto& visit : visits_) {
            if (watch++->revents != 0) visit->cancel();
        }
        char ending = 0;
        return watched[1].revents == 0 || read(endings_.reader.number(), &ending, 1) == 1;
    }

    const DaemonAddress& address_;
    std::stop_token stop_;
    Json options_;
    ToolServer tool_server_;
    Descriptor listener_;
    Pipe endings_ = Pipe::open();  // A byte for each visit that has ended.
    std::list<std::unique_ptr<Visit>> visits_;
};

}  // namespace

void serve_commands(const DaemonAddress& address, Duration idle_limit, const Invocation& invocation) {
    auto first = std::make_unique<Visit>(inherited_line());
    const Descriptor lock(lock_descriptor);
    const Json options = member(first->request(invocation.stop), "options");
    Settings settings;
    for (const auto& [name, value] : options.items()) settings[name] = {value, name};

    Invocation own = invocation;
    own.options = load_options(settings);
    own.environment = with_env_file(Environment::of_this_process(), own.options);
    own.log = stderr_log(own.options.log_level);
    // Until here it has the command's terminal, to ask for the vault's passphrase and to show what is wrong.
    Daemon daemon(address, own, options);
    leave_terminal(address.open_log());
    daemon.serve(std::move(first), idle_limit);
}

}  // namespace browser_agent::tab
