// The live line, colours and log levels, on a pseudo-terminal.
#include <doctest/doctest.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>

#include "cli/terminal/styled_text.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

constexpr std::string_view erasure = "\r\x1B[J";
constexpr std::string_view colour_reset = "\x1B[0m";

struct OnTerminal : Program {
    OnTerminal() {
        use_terminal();
        environment.variables["TERM"] = "xterm";
    }
};

// What stays on the screen: an erasure takes the line that it is on with it.
std::string remains_of(std::string shown) {
    for (auto at = shown.find(erasure); at != std::string::npos; at = shown.find(erasure)) {
        const std::size_t line_start = shown.rfind('\n', at) + 1;
        shown.erase(line_start, at + erasure.size() - line_start);
    }
    return shown;
}

}  // namespace

TEST_CASE_FIXTURE(OnTerminal, "the live line shows step, tokens, cost and action, fits the window and leaves nothing") {
    environment.variables["NO_COLOR"] = "1";
    options["prices"] = {{"openai/scripted", {{"input", 10}, {"cachedInput", 10}, {"output", 0}}}};
    start_run({wait_for("a sentence that is far too long for the live line of a window of eighty columns")});
    await_shown(" tokens · $0.0100 · wait text=\"a sentence");
    send_signal(SIGINT);
    const Run ran = finish();
    CHECK(ran.status == 130);
    CHECK_LACKS(ran.messages, colour_reset);
    const auto lines = split(ran.messages, "\r");
    const auto live = std::ranges::find_if(lines, [](const std::string& line) { return contains(line, "· wait t"); });
    REQUIRE(live != lines.end());
    CHECK(live->ends_with("…"));
    CHECK(columns_of(" ⠋ " + live->substr(live->find("Step 1/50 · "))) == 79);
    CHECK_LACKS(remains_of(ran.messages), "Step 1/50");
    CHECK_HOLDS(remains_of(ran.messages), "\nEnded (interrupted) after 1 step");
}

TEST_CASE_FIXTURE(OnTerminal, "the live line keeps away from a question until it is answered") {
    start_run({act("ask_user", {{"question", "Which size?"}})});
    answer("Which size?\r\n> ", "Medium");
    const Run ran = finish();
    CHECK_HOLDS(remains_of(ran.messages), "\nThe agent asks: Which size?\r\n> Medium\r\n");
    CHECK_HOLDS(ran.messages, "\x1B[32mEnded (done)");
}

TEST_CASE_FIXTURE(Program, "without a terminal the lines are plain, and each log level adds to the one before") {
    environment.variables["TERM"] = "xterm";
    const Script script{Response{.body = "{}", .status = 503, .headers = {{"Retry-After", "0"}}}, click("Idle")};
    const Words levels{"silent", "error", "warn", "info", "debug"};
    const Words signs{"Error: ", "Warning: ", "Step 1", "Front page"};
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const Run ran = run(script, {"--max-steps", "1", "--log-level", levels[level]});
        INFO(levels[level], ": ", ran.messages);
        CHECK(ran.messages.find_first_of("\x1B\r") == std::string::npos);
        for (std::size_t sign = 0; sign < signs.size(); ++sign)
            CHECK(contains(ran.messages, signs[sign]) == (sign < level));
    }
}

TEST_CASE_FIXTURE(OnTerminal, "below the info level a terminal gets no live line") {
    CHECK(run({}, {"--log-level", "warn"}).messages.empty());
}

TEST_CASE_FIXTURE(Program, "a second signal ends a program that cannot finish by itself") {
    // Nothing reads this pipe, so opening it for the events waits for ever.
    const fs::path pipe = home() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    start_run({}, {"--events", pipe});
    REQUIRE(eventually([&] { return contains(read_file(home() / "stderr"), "openai/scripted"); }));
    send_signal(SIGINT);
    send_signal(SIGTERM);
    const Run ran = finish();
    CHECK(ran.status == 128 + SIGTERM);
    CHECK(ran.output.empty());
}

}  // namespace browser_agent::testing
