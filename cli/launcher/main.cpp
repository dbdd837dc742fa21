// The executable that people call. The program takes over 10 ms to load its libraries, and this takes about 2. So it
// forwards a `tab` command to the background process, if one will take it, and for all else becomes the program.
#include <unistd.h>

#include "base/os/native.h"
#include "cli/tab/client.h"
#include "cli/terminal/console.h"
#include "cli/terminal/signals.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

std::optional<int> forward(const std::vector<std::string>& words) {
    reserve_standard_streams();
    const Signals signals;
    const auto status = tab::forward_to_daemon(words, Environment::of_this_process(), signals.stop_token());
    if (signals.exit_status() != 0) return signals.exit_status();
    return status ? std::optional(static_cast<int>(*status)) : std::nullopt;
}

}  // namespace
}  // namespace browser_agent

int main(int argc, char** argv) {
    using namespace browser_agent;
    const Log log = stderr_log(LogLevel::Error);
    try {
        if (argc > 1 && std::string_view(argv[1]) == "tab") {
            if (const auto status = forward({argv, argv + argc})) return *status;
        }
        const auto program = (own_executable().parent_path() / PROGRAM_FROM_LAUNCHER).lexically_normal();
        execv(program.c_str(), argv);
        log.error("Cannot start {}: {}. Install browser-agent again, with both its files.", program.string(),
                  last_system_error());
        return static_cast<int>(ExitStatus::Unavailable);
    } catch (const std::exception& error) {
        log.error("Internal error: {}", error.what());
        return static_cast<int>(ExitStatus::NotDone);
    }
}
