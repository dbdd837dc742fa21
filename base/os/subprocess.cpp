#include "base/os/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/error.h"
#include "base/os/calls.h"

namespace browser_agent {
namespace {

constexpr Duration exit_poll_interval = 10ms;

std::vector<char*> as_pointers(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (auto& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

// Runs between fork and exec, where only async-signal-safe calls are allowed.
void prepare_child(std::map<int, int>& descriptors) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int ignored : {SIGPIPE, SIGXFSZ}) signal(ignored, SIG_DFL);
    // A source may hold the number that another is about to take, so all move out of the way first.
    const int first_free = descriptors.rbegin()->first + 1;
    for (auto& [target, source] : descriptors) source = fcntl(source, F_DUPFD_CLOEXEC, first_free);
    for (const auto& [target, source] : descriptors) dup2(source, target);
    close_descriptors_from(first_free);
}

// Reads one block, keeping at most `limit` bytes in all. Returns whether there was anything.
bool read_block(Descriptor& source, std::string& into, std::size_t limit) {
    if (!source.is_open()) return false;
    std::array<char, 16384> block{};
    const auto count = read(source.number(), block.data(), block.size());
    if (count == 0) source.close();
    if (count > 0) into.append(block.data(), std::min<std::size_t>(count, limit - into.size()));
    return count > 0;
}

void write_block(Descriptor& sink, std::string_view& rest) {
    if (!sink.is_open()) return;
    const auto count = write(sink.number(), rest.data(), rest.size());
    if (count > 0) rest.remove_prefix(count);
    if (rest.empty() || (count < 0 && errno != EAGAIN)) sink.close();
}

}  // namespace

Subprocess::Subprocess(const Command& command) {
    const auto program = command.environment.find_program(command.arguments.at(0));
    if (!program) throw Error(Code::NotFound, "There is no program {}.", command.arguments[0]);

    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> variables;
    variables.reserve(command.environment.variables.size());
    for (const auto& [name, value] : command.environment.variables) {
        variables.push_back(fmt::format("{}={}", name, value));
    }
    const auto argument_pointers = as_pointers(arguments);
    const auto variable_pointers = as_pointers(variables);
    const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
    auto descriptors = command.descriptors;
    for (const int standard : {0, 1, 2}) descriptors.try_emplace(standard, nothing.number());

    id_ = fork_group_leader(command.dies_with_thread);
    if (id_ < 0) throw Error(Code::ResourceLimit, "Cannot start {}: {}.", program->string(), last_system_error());
    if (id_ == 0) {
        prepare_child(descriptors);
        execve(program->c_str(), argument_pointers.data(), variable_pointers.data());
        _exit(127);
    }
    setpgid(id_, id_);  // Also here, so that the group exists before anything can signal it.
}

Subprocess::~Subprocess() {
    kill(-id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<int> Subprocess::wait(const Progress& progress) const {
    while (true) {
        // Leaving the child unreaped keeps its id from being reused before the destructor signals it.
        siginfo_t child{};
        waitid(P_PID, id_, &child, WEXITED | WNOHANG | WNOWAIT);
        if (child.si_pid != 0) return child.si_code == CLD_EXITED ? child.si_status : 128 + child.si_status;
        progress.check_stop();
        if (progress.expired()) return std::nullopt;
        poll(nullptr, 0, static_cast<int>(std::min(exit_poll_interval, progress.remaining()).count()));
    }
}

CommandResult run_command(Command command, std::string_view input, std::size_t output_limit, const Progress& progress) {
    constexpr std::size_t errors_limit = 4096;
    Pipe in = Pipe::open();
    Pipe out = Pipe::open();
    Pipe errors = Pipe::open();
    command.descriptors = {{0, in.reader.number()}, {1, out.writer.number()}, {2, errors.writer.number()}};
    command.dies_with_thread = true;
    const Subprocess child(command);
    for (Descriptor* theirs : {&in.reader, &out.writer, &errors.writer}) theirs->close();
    for (const Descriptor* ours : {&in.writer, &out.reader, &errors.reader}) ours->make_nonblocking();

    CommandResult result;
    while (true) {
        progress.check();
        // The child's exit ends the wait and the end of its output does not: a grandchild may hold the pipes.
        const auto status = child.wait(Progress(0ms));
        write_block(in.writer, input);
        const bool printed = read_block(out.reader, result.output, output_limit + 1);
        const bool complained = read_block(errors.reader, result.errors, errors_limit);
        if (printed || complained) continue;
        if (status) {
            result.status = *status;
            break;
        }
        std::array<pollfd, 3> ends{
            {{in.writer.number(), POLLOUT, 0}, {out.reader.number(), POLLIN, 0}, {errors.reader.number(), POLLIN, 0}}};
        poll(ends.data(), ends.size(), static_cast<int>(exit_poll_interval.count()));
    }
    result.truncated = result.output.size() > output_limit;
    if (result.truncated) result.output.pop_back();
    return result;
}

}  // namespace browser_agent
