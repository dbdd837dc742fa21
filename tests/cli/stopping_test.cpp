// Each way that a run ends without success.
#include <doctest/doctest.h>

#include <csignal>

#include "base/os/native.h"
#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

constexpr const char* pager =
    "<p>Page <b>1</b></p><button onclick=\"$('b').textContent++\">Next</button>"
    "<button>Idle</button>";

std::string clock_ticking_every(int milliseconds) {
    return "<p id=clock>0</p><script>setInterval(() => $('#clock').textContent++, " + std::to_string(milliseconds) +
           ")</script>";
}

void check_ended(const Run& run, const std::string& reason, std::size_t calls) {
    INFO(run.messages);
    CHECK(run.status == 1);
    CHECK(run.stop_reason() == reason);
    CHECK(run.views.size() == calls);
}

}  // namespace

TEST_CASE_FIXTURE(Program, "fail ends the run with its reason") {
    const Run ran = run({act("fail", {{"reason", "Closed today"}})});
    check_ended(ran, "fail", 1);
    CHECK(ran.result.at("result") == "Closed today");
}

TEST_CASE_FIXTURE(Program, "the last step is announced, and a flag beats the environment, which beats the file") {
    site.page("/", pager);
    options["maxSteps"] = 3;
    environment.variables["BROWSER_AGENT_MAX_STEPS"] = "2";
    const Run ran = run(Script(5, click("Next")));
    check_ended(ran, "max_steps", 2);
    CHECK_LACKS(ran.views.at(0).text, "last step");
    CHECK_HOLDS(ran.last().text, "last step");
    check_ended(run(Script(5, click("Next")), {"--max-steps", "1"}), "max_steps", 1);
}

TEST_CASE_FIXTURE(Program, "only failures in a row end the run") {
    check_ended(run({says("Hm"), click("Idle"), says("Hm"), act("fly")}, {"--max-failures", "2"}), "max_failures", 4);
}

TEST_CASE_FIXTURE(Program, "a repeated action is warned of and then stopped, however it is worded") {
    Script script;
    for (const char* words : {"try", "again", "once more", "now", "last"})
        script.emplace_back(act("click", {{"index", "Idle"}, {"description", words}}));
    const Run ran = run(script);
    check_ended(ran, "loop", 4);
    CHECK_LACKS(ran.views.at(1).text, "repeating");
    CHECK_HOLDS(ran.last().text, "repeating");
}

TEST_CASE_FIXTURE(Program, "searches and waits that find nothing are no failures, and the same one again is a loop") {
    options["maxFailures"] = 1;
    const Json wait = act("wait", {{"text", "Never"}, {"ms", 50}});
    CHECK(run({act("find_text", {{"text", "Never"}}), wait}).stop_reason() == "done");
    check_ended(run(Script(9, wait)), "loop", 4);
}

TEST_CASE_FIXTURE(Program, "a step that changed the page before it failed is no failure") {
    site.page("/", pager);
    options["maxFailures"] = 1;
    const Json miss = act("click", {{"index", 999}});
    check_ended(run({Json::array({click("Next"), miss}), Json::array({click("Idle"), miss})}), "max_failures", 2);
}

TEST_CASE_FIXTURE(Program, "waiting for an open request is no loop") {
    site.page("/", "<button onclick=\"fetch('/report')\">Make</button>");
    site.file("/report", {.delay = 1h});
    Script script(7, act("wait", {{"ms", 10}}));
    script.front() = click("Make");
    const Run ran = run(script);
    CHECK(ran.stop_reason() == "done");
    CHECK_HOLDS(ran.views.at(1).text, "still at work");
    CHECK_HOLDS(ran.last().text, "Still pending: GET /report");
    CHECK_LACKS(ran.last().text, "repeating");
}

TEST_CASE_FIXTURE(Program, "a repeated action that works at last gets no warning") {
    site.page("/", "<button onclick=\"if (this.tried) this.after('Open'); this.tried = true\">Knock</button>");
    const Run ran = run(Script(2, click("Knock")));
    CHECK_HOLDS(ran.views.at(1).text, "Nothing changed");
    CHECK_LACKS(ran.last().text, "repeating");
}

TEST_CASE_FIXTURE(Program, "a cycle between two pages is a loop") {
    site.page("/", "<a href=/back>Turn</a> Front");
    site.page("/back", "<a href=/ >Turn</a> Back");
    const Run ran = run(Script(12, click("Turn")));
    CHECK(ran.stop_reason() == "loop");
    CHECK_HOLDS(ran.last().text, "repeating");
}

TEST_CASE_FIXTURE(Program, "beside a ticking clock, being stuck is a loop and paging is not") {
    for (const int interval : {20, 1000}) {
        INFO("a tick every ", interval, " ms");
        site.page("/", pager + clock_ticking_every(interval));
        CHECK(run(Script(12, click("Idle"))).stop_reason() == "loop");
        CHECK(run(Script(7, click("Next"))).stop_reason() == "done");
    }
}

TEST_CASE_FIXTURE(Program, "scrolling is progress until the page ends") {
    site.page("/", "<div style='height: 3400px'></div>");
    const Run ran = run(Script(20, act("scroll", {{"direction", "down"}})));
    CHECK(ran.status == 1);
    CHECK(ran.views.size() > 7);
    CHECK(ran.views.size() < 14);
}

TEST_CASE_FIXTURE(Program, "a budget is overrun by one call at most") {
    site.page("/", pager);
    options["prices"] = {{"openai/scripted", {{"input", 1000}, {"cachedInput", 1000}, {"output", 0}}}};
    for (const Words& budget : {Words{"--max-tokens", "2500"}, Words{"--max-cost", "2.5"}}) {
        const Run ran = run(Script(9, click("Next")), budget);
        CHECK(ran.stop_reason() == "budget");
        CHECK(ran.views.size() >= 2);
        CHECK(ran.views.size() <= 3);
    }
}

TEST_CASE_FIXTURE(Program, "a run that is out of time has a result") {
    const Run ran = run({never_answers()}, {"--timeout", "1"});
    CHECK(ran.status == 1);
    CHECK(ran.stop_reason() == "timeout");
}

TEST_CASE_FIXTURE(Program, "SIGINT and SIGTERM end the run with a result and leave nothing") {
    for (const int number : {SIGINT, SIGTERM}) {
        start_run({click("Idle"), never_answers()});
        REQUIRE(eventually([&] { return model.views().size() == 2; }));
        CHECK(has_browser());
        send_signal(number);
        const Run ran = finish();
        CHECK(ran.status == 128 + number);
        CHECK(ran.stop_reason() == "interrupted");
        CHECK(ran.codes() == "ok");
        CHECK(fs::is_empty(temporary_directory()));
        CHECK(eventually([&] { return !has_browser(); }));
    }
}

TEST_CASE_FIXTURE(Program, "after SIGKILL the browser exits, and the next run sweeps its profile") {
    start_run({never_answers()});
    REQUIRE(eventually([&] { return model.views().size() == 1; }));
    send_signal(SIGKILL);
    finish();
    CHECK(eventually([&] { return !has_browser(); }));
    CHECK_FALSE(fs::is_empty(temporary_directory()));
    run();
    CHECK(fs::is_empty(temporary_directory()));
}

TEST_CASE_FIXTURE(Program, "after SIGKILL a tool that was running is killed too") {
    const std::string script = write_script("slow.sh", "echo $$ > tool.new; mv tool.new tool.pid; exec sleep 600");
    options["tools"] = Json::array({{{"name", "slow"}, {"command", {script}}}});
    start_run({act("tool", {{"name", "slow"}})});
    REQUIRE(eventually([&] { return fs::exists(home() / "tool.pid"); }));
    const pid_t tool = std::stoi(read_file(home() / "tool.pid"));
    CHECK(private_bytes_of(tool) > 0);
    send_signal(SIGKILL);
    finish();
    CHECK(eventually([&] { return private_bytes_of(tool) == 0; }));
}

TEST_CASE_FIXTURE(Program, "a browser that dies ends the run with a result") {
    before_browser("echo $$ > browser.pid");
    const Turn kills_browser = [&](const View&) {
        kill(-std::stoi(read_file(home() / "browser.pid")), SIGKILL);
        return click("Idle");
    };
    const Run ran = run({kills_browser});
    CHECK(ran.status == 3);
    CHECK(ran.stop_reason() == "error");
}

}  // namespace browser_agent::testing
