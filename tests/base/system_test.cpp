// What must hold with Linux's calls and with those of POSIX alike.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/files.h"
#include "base/os/processes.h"
#include "base/os/scratch_directory.h"
#include "base/os/sockets.h"
#include "base/os/subprocess.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

bool becomes_ready(pollfd watched) {
    return poll(&watched, 1, 20'000) == 1;
}

// As one that this process inherited would be.
Descriptor left_open_on_exec() {
    const Pipe pipe = Pipe::open();
    return Descriptor(fcntl(pipe.writer.number(), F_DUPFD, 7));
}

std::string fails_if_open(const Descriptor& descriptor) {
    return fmt::format("test ! -e /dev/fd/{}", descriptor.number());
}

TEST_CASE("sockets: a path of any length connects, blocks, and tells of a hang-up before all is read") {
    const ScratchDirectory scratch(Environment::of_this_process().temporary_directory());
    for (const fs::path& folder : {scratch.path(), scratch.path() / std::string(200, 'x')}) {
        make_directories(folder);
        CHECK_FALSE(connect_own_user(folder / "a.sock").is_open());
        const Descriptor listener = listen_for_own_user(folder / "a.sock");
        CHECK(fs::is_socket(folder / "a.sock"));
        CHECK_FALSE(accept_own_user(listener).is_open());
        Descriptor caller = connect_own_user(folder / "a.sock");
        const Descriptor line = accept_own_user(listener);
        REQUIRE(line.is_open());
        CHECK((fcntl(line.number(), F_GETFL) & O_NONBLOCK) == 0);
        CHECK(fcntl(line.number(), F_GETFD) == FD_CLOEXEC);

        REQUIRE(write_all(caller.number(), "unread"));
        pollfd watched = watch_for_hang_up(line.number());
        CHECK(poll(&watched, 1, 0) == 0);
        caller.close();
        CHECK(becomes_ready(watched));
    }
}

TEST_CASE("processes: a child has only the descriptors that it is given") {
    const Descriptor stray = left_open_on_exec();
    CHECK(run_command({.arguments = {"sh", "-c", fails_if_open(stray)}}, "", 1, Progress(20s)).status == 0);

    const auto independent = start_independent({"/bin/sh", "-c", fails_if_open(stray)}, {});
    int status = -1;
    waitpid(independent.value(), &status, 0);
    CHECK(status == 0);
    CHECK_FALSE(is_running(*independent));
    CHECK(is_running(getpid()));
}

TEST_CASE("processes: one that passes its memory limit fails, and one within it does not") {
    const auto status_after_taking = [](std::size_t bytes) {
        const Pipe start = Pipe::open();
        const Pipe ready = Pipe::open();
        const std::string script =
            fmt::format("echo; read line; exec dd if=/dev/zero of=/dev/null bs={} count=40 iflag=fullblock", bytes);
        const Subprocess child({.arguments = {"sh", "-c", script},
                                .descriptors = {{0, start.reader.number()}, {1, ready.writer.number()}}});
        REQUIRE(becomes_ready({ready.reader.number(), POLLIN, 0}));
        REQUIRE(limit_data(child.id(), data_bytes_of(child.id()) + (32 << 20)));
        REQUIRE(write_all(start.writer.number(), "\n"));
        return child.wait(Progress(1min)).value();
    };
    CHECK(status_after_taking(1 << 20) == 0);
    CHECK(status_after_taking(256 << 20) != 0);
}

}  // namespace
}  // namespace browser_agent
