// Child processes, started without a shell and never left behind.
#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/os/descriptor.h"
#include "base/os/environment.h"
#include "base/progress.h"

namespace browser_agent {

struct Command {
    std::vector<std::string> arguments;  // The first is the program, looked up on the environment's PATH.
    Environment environment;
    std::map<int, int> descriptors;  // The child's number to ours. Standard streams default to /dev/null.
    // The child is killed when this process ends, even by SIGKILL. On Linux, the end of the starting thread does it.
    bool dies_with_thread = false;
};

// The child leads a process group, which a terminal's Ctrl-C does not reach and the destructor kills.
class Subprocess {
public:
    // Throws NotFound if the program does not exist. One that cannot be executed exits with 127.
    explicit Subprocess(const Command& command);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    [[nodiscard]] pid_t id() const { return id_; }

    // The exit status, or 128 plus the signal; nothing if the child still runs at the deadline.
    [[nodiscard]] std::optional<int> wait(const Progress& progress) const;

private:
    pid_t id_ = -1;
};

struct CommandResult {
    int status = 0;
    std::string output;
    std::string errors;      // The start of stderr.
    bool truncated = false;  // Output past the limit was dropped.
};

// Feeds `input` to the command and collects what it prints. Throws Timeout at the deadline.
[[nodiscard]] CommandResult run_command(Command command, std::string_view input, std::size_t output_limit,
                                        const Progress& progress);

}  // namespace browser_agent
