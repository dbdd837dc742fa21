#include "base/os/subprocess.h"

#include <unistd.h>

#include <csignal>

#include "base/os/processes.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

Command shell(const std::string& script) {
    return {.arguments = {"sh", "-c", script}};
}

TEST_CASE("subprocess: output, errors and status are kept apart") {
    const auto result = run_command(shell("cat; echo oops >&2; exit 3"), "in", 100, Progress(20s));
    CHECK(result.output == "in");
    CHECK(result.errors == "oops\n");
    CHECK(result.status == 3);
    CHECK(run_command(shell("kill -TERM $$"), "", 100, Progress(20s)).status == 128 + SIGTERM);
}

TEST_CASE("subprocess: more than a pipe holds does not block, and is cut at the limit") {
    const std::string input(1 << 20, 'x');
    const auto whole = run_command(shell("cat"), input, input.size(), Progress(20s));
    CHECK(whole.output.size() == input.size());
    CHECK_FALSE(whole.truncated);
    const auto cut = run_command(shell("cat"), input, 3, Progress(20s));
    CHECK(cut.output == "xxx");
    CHECK(cut.truncated);
    CHECK(run_command(shell("exit 0"), input, 3, Progress(20s)).status == 0);
}

TEST_CASE("subprocess: the child gets the given environment and no other") {
    Command command{.arguments = {"env"}};
    command.environment.variables["ONLY"] = "this";
    CHECK(run_command(command, "", 1000, Progress(20s)).output == "ONLY=this\n");
}

TEST_CASE("subprocess: a grandchild that holds the pipes does not hold up the result") {
    CHECK(run_command(shell("sleep 600 & echo done"), "", 100, Progress(20s)).output == "done\n");
}

TEST_CASE("subprocess: a missing program and a slow one are errors") {
    CHECK_FAILS(run_command({.arguments = {"no-such-program"}}, "", 1, Progress(20s)), "NOT_FOUND");
    CHECK_FAILS(run_command(shell("sleep 600"), "", 1, Progress(30ms)), "TIMEOUT");
}

TEST_CASE("subprocess: a child descends from us and from our parent, and not the other way") {
    const Subprocess child(shell("sleep 600"));
    CHECK(descends_from(child.id(), getpid()));
    CHECK(descends_from(child.id(), getppid()));
    CHECK_FALSE(descends_from(getpid(), child.id()));
    CHECK_FALSE(descends_from(getpid(), getpid()));
}

TEST_CASE("subprocess: the child ends with its owner") {
    pid_t id = 0;
    {
        const Subprocess child(shell("sleep 600"));
        id = child.id();
        CHECK_FALSE(child.wait(Progress(20ms)));
    }
    CHECK(kill(id, 0) == -1);
}

}  // namespace
}  // namespace browser_agent
