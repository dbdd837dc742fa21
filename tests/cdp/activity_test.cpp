#include "cdp/settle/activity.h"

#include <doctest/doctest.h>

#include <thread>

namespace browser_agent::testing {
namespace {

struct Events {
    Events() { activity.end_action(); }

    void emit(const std::string& method, Json params) { activity.apply({"session", method, std::move(params)}); }

    void request(const std::string& id, const std::string& url, const std::string& type = "Fetch") {
        emit("Network.requestWillBeSent", {{"requestId", id},
                                           {"loaderId", "loader"},
                                           {"frameId", "main"},
                                           {"type", type},
                                           {"request", {{"url", url}}}});
    }

    void finish(const std::string& id) { emit("Network.loadingFinished", {{"requestId", id}}); }

    void act_and_let_input_pass() {
        activity.begin_input();
        activity.end_input();
        std::this_thread::sleep_for(60ms);
    }

    [[nodiscard]] bool is_busy() const { return activity.busy_until() > Clock::now(); }

    Activity activity{"main", "session"};
};

}  // namespace

TEST_CASE_FIXTURE(Events, "a request that input starts is waited for until it ends") {
    activity.begin_input();
    request("1", "/save");
    CHECK(is_busy());
    finish("1");
    CHECK_FALSE(is_busy());
}

TEST_CASE_FIXTURE(Events, "a long poll is not waited for, nor is the next one") {
    request("1", "/poll?cursor=17");
    activity.begin_input();
    CHECK_FALSE(is_busy());
    finish("1");
    request("2", "/poll?cursor=18");
    CHECK_FALSE(is_busy());
}

TEST_CASE_FIXTURE(Events, "what the page keeps asking for by itself is waited for only if input asks for it") {
    for (const char* id : {"1", "2"}) {
        request(id, "/items");
        finish(id);
    }
    SUBCASE("after the input") {
        act_and_let_input_pass();
        request("3", "/items");
        CHECK_FALSE(is_busy());
        request("4", "/search");
        CHECK(is_busy());
    }
    SUBCASE("during the input") {
        activity.begin_input();
        request("3", "/items");
        CHECK(is_busy());
    }
}

TEST_CASE_FIXTURE(Events, "a poll that an action starts is left to itself after two rounds") {
    act_and_let_input_pass();
    for (const char* id : {"1", "2"}) {
        request(id, "/status");
        CHECK(is_busy());
        finish(id);
    }
    request("3", "/status");
    CHECK_FALSE(is_busy());
}

TEST_CASE_FIXTURE(Events, "streams are not waited for") {
    activity.begin_input();
    request("1", "/live", "EventSource");
    request("2", "/film", "Media");
    request("3", "/events");
    emit("Network.responseReceived",
         {{"requestId", "3"}, {"type", "Fetch"}, {"response", {{"mimeType", "text/event-stream"}}}});
    CHECK_FALSE(is_busy());
}

TEST_CASE_FIXTURE(Events, "an answer that is not shown is waited for until its download begins") {
    activity.begin_input();
    request("1", "/report.csv", "Document");
    emit("Network.responseReceived", {{"requestId", "1"}, {"response", {{"status", 200}}}});
    const auto answered = Clock::now();
    emit("Network.loadingFailed", {{"requestId", "1"}, {"errorText", "net::ERR_ABORTED"}});
    CHECK(activity.busy_until() >= answered + settle_limit);
    emit("Browser.downloadWillBegin", {{"frameId", "main"}});
    CHECK_FALSE(is_busy());
}

TEST_CASE_FIXTURE(Events, "a navigation is waited for even if the page began it by itself") {
    request("1", "/next", "Document");
    CHECK(activity.loading().has_unseen_page);
    CHECK(activity.busy_until() > Clock::now() + settle_limit);
}

}  // namespace browser_agent::testing
