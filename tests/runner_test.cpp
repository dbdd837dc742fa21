// The runner of these tests, on a stand-in for their program.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

// Nine cases. The shell code runs before each one passes, which has its number in $n.
std::string summary_with(const std::string& code) {
    const Program user;
    const std::string tests = user.write_script("tests", R"(
        for word; do
          case $word in
            --count) echo "[doctest] unskipped test cases passing the current filters: 9"; exit ;;
            --first=*) first=${word#*=} ;;
            --last=*) last=${word#*=} ;;
          esac
        done
        for n in $(seq $first $last); do )" + code + R"(; echo "passed case $n" >>"$TEST_OUTCOMES"; done)");
    const Command command{{"sh", "-c", R"({ "$@" 2>&1; echo "status $?"; } | tail -n 2 | paste -sd ' ')", "sh",
                           std::string(PROJECT_ROOT) + "/tests/run", tests, "--test-case=two words"},
                          user.environment};
    return std::string(trim(run_command(command, "", 1 << 16, Progress(2min)).output));
}

}  // namespace

TEST_CASE("the runner counts each case once, and fails when a shard fails or ends early") {
    CHECK(summary_with(R"([ "$1" = "--test-case=two words" ] && mkdir "$XDG_RUNTIME_DIR"/$((n % 4)) || exit 1)") ==
          "9 passed, 0 failed status 0");
    CHECK(summary_with(R"([ $n != 9 ] || { echo "failed case 9" >>"$TEST_OUTCOMES"; exit 1; })") ==
          "8 passed, 1 failed status 1");
    CHECK(summary_with("[ $n != 6 ] || kill -KILL $$") == "6 passed, 1 failed status 1");
    CHECK(summary_with("[ $n != 6 ] || exit 0") == "6 passed, 1 failed status 1");
    CHECK(summary_with("[ $n != 9 ] || trap 'exit 3' EXIT") == "9 passed, 1 failed status 1");
}

}  // namespace browser_agent::testing
