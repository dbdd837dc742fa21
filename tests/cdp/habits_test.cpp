#include "cdp/settle/habits.h"

#include <doctest/doctest.h>

#include "base/json.h"

namespace browser_agent {
namespace {

Signature asking(const std::string& url, const std::string& body = "") {
    return Signature::of({{"method", "POST"}, {"url", url}, {"postData", body}});
}

}  // namespace

TEST_CASE("a poll covers only what its rounds vary in") {
    Habits habits;
    const auto now = Clock::now();
    for (const char* round : {"1", "2"}) {
        habits.note(asking("/rows/1"), now);
        habits.note(asking("/api", "count"), now);
        habits.note(asking(std::string("/news?after=") + round), now);
    }
    CHECK(habits.includes(asking("/rows/1")));
    CHECK_FALSE(habits.includes(asking("/rows/2")));
    CHECK_FALSE(habits.includes(asking("/api", "search")));
    CHECK(habits.includes(asking("/news?after=x9")));
    for (const char* body : {"a", "b", "c", "d", "e"}) habits.note(asking("/log", body), now);
    CHECK(habits.includes(asking("/log", "f")));
}

TEST_CASE("the same question off the poll's beat is not the poll") {
    Habits habits;
    const auto start = Clock::now();
    for (const auto at : {0s, 10s}) habits.note(asking("/rows"), start + at);
    CHECK_FALSE(habits.is_due(asking("/rows"), start + 13s));
    CHECK(habits.is_due(asking("/rows"), start + 20s));
    CHECK_FALSE(habits.is_due(asking("/rows"), start + 90s));
}

}  // namespace browser_agent
