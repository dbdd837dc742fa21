#include "agent/batch/start_gate.h"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "tests/agent/batch/errands.h"
#include "tests/base/failure.h"

namespace browser_agent::testing {
namespace {

Json failed_at_start(const std::string& url) {
    const Json opening{{"action", "navigate"}, {"url", url}, {"error", {{"code", code_name(Code::NavigationFailed)}}}};
    return {{"success", false}, {"stopReason", "fail"}, {"initialActions", Json::array({opening})}};
}

// How many of a hundred jobs are let through.
int jobs_started(const std::function<Json(int)>& result_of, std::optional<int> failures_in_a_row = {}) {
    StartGate gate({.failures_in_a_row = failures_in_a_row, .first_pause = 0ms}, Log());
    int started = 0;
    try {
        for (; started < 100; ++started) gate.note(gate.enter({}), result_of(started));
    } catch (const Error& error) {
        CHECK_HOLDS(error.what(), "no more are started");
    }
    return started;
}

const Words nine{"a", "b", "c", "d", "e", "f", "g", "h", "i"};

}  // namespace

TEST_CASE("a site that is down stops jobs soon, and rows that are refused only after many") {
    Json down = failed_at_start("https://shop.test/");
    Json refused{{"success", false}, {"stopReason", "fail"}};
    const Json done{{"success", true}};
    CHECK(jobs_started([&](int) { return down; }) == most_common_failures + 3);
    CHECK(jobs_started([&](int) { return refused; }) == most_row_failures + 3);
    CHECK(jobs_started([](int job) { return failed_at_start(fmt::format("https://{}.test/", job)); }) ==
          most_row_failures + 3);
    CHECK(jobs_started([&](int job) { return job % 20 == 19 ? done : refused; }) == 100);
    CHECK(jobs_started([&](int job) { return job % 6 == 5 ? done : down; }) == 100);
    CHECK(jobs_started([&](int) { return down; }, 0) == 100);
    CHECK(jobs_started([&](int) { return refused; }, 1) == 4);
}

TEST_CASE("after a pause one job is tried alone, and jobs from before it do not use up the tries") {
    StartGate gate({.first_pause = 0ms}, Log());
    for (int job = 0; job < 9; ++job) gate.note({}, failed_at_start("https://shop.test/"));
    const StartGate::Pass trial = gate.enter({});
    CHECK(trial.is_trial);
    std::atomic<bool> is_trial_over = false;
    std::jthread other([&] {
        CHECK_FALSE(gate.enter({}).is_trial);
        CHECK(is_trial_over);
    });
    is_trial_over = true;
    gate.note(trial, {{"success", true}});
}

TEST_CASE("jobs start no faster than the rate, and a stop request ends the wait") {
    StartGate gate({.interval = 50ms}, Log());
    const auto start = Clock::now();
    for (int job = 0; job < 4; ++job) std::ignore = gate.enter({});
    CHECK(elapsed_since(start) >= 150ms);

    StartGate slow({.interval = 1h}, Log());
    std::ignore = slow.enter({});
    std::stop_source stop;
    const std::jthread stopper([&] { stop.request_stop(); });
    CHECK_FAILS(slow.enter(stop.get_token()), "Interrupted");
}

TEST_CASE_FIXTURE(Errands, "a batch whose site stays down stops, and leaves the rest unstarted") {
    site.file("/", {.body = "Wartung", .status = 503});
    model.play(always(turn::act("fail", {{"reason", "Nein"}})));
    const Run ran = call(batch(nine, {"--concurrency", "1", "--pause", "0.1"}));
    CHECK(ran.status == 1);
    CHECK_HOLDS(ran.messages, "The site is down or overloaded: 3 jobs in a row failed that way. Pausing for 0.1 s");
    CHECK_HOLDS(ran.output, "6 failed, 3 without a result");
}

TEST_CASE_FIXTURE(Errands, "the cause of a failure is told from what the site did") {
    environment.variables["PIN"] = "pin-8472-xyz";
    site.route("/book", [](const Request& request) {
        const int status = static_cast<int>(parse_number(request.query.substr(8)).value_or(200));
        return Response{.body = "Nein", .status = status, .drops_connection = status == 201};
    });
    model.play(always([](const View& view) {
        if (!view.shows("Article") || view.shows("Clicked")) return turn::act("fail", {{"reason", "Nein"}});
        return Json::array(
            {turn::type("Article", item_of(view) == "pin" ? "{{pin}}" : item_of(view)), turn::click("Book")});
    }));
    CHECK(call(batch({"201", "422", "500", "502", "pin"}, {"--secret", "pin=env:PIN"})).status == 1);
    const std::map<std::string, Cause> causes{{"201", Cause::SiteDown},
                                              {"422", Cause::GaveUp},
                                              {"500", Cause::ServerError},
                                              {"502", Cause::SiteDown},
                                              {"pin", Cause::Login}};
    for (const auto& [id, cause] : causes) CHECK(words_for(cause_of(results().at(id))) == words_for(cause));
}

TEST_CASE("a job that ends where the site sent it in place of its start page failed for its login") {
    const auto cause_at = [](const char* end) {
        const Json opening{{"action", "navigate"}, {"url", "https://shop.test/orders/new"}, {"ok", true}};
        return cause_of({{"stopReason", "fail"}, {"finalUrl", end}, {"initialActions", Json::array({opening})}});
    };
    CHECK(cause_at("https://shop.test/anmelden?weiter=%2Forders%2Fnew") == Cause::Login);
    CHECK(cause_at("https://shop.test/orders?fehler=1") == Cause::GaveUp);
}

}  // namespace browser_agent::testing
