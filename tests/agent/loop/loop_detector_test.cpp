#include "agent/loop/loop_detector.h"

#include <doctest/doctest.h>

namespace browser_agent {
namespace {

Move move_on(const std::string& line, const std::string& actions = "click") {
    return {.page = {"http://shop.localhost/", line}, .actions = actions};
}

}  // namespace

TEST_CASE("repeats are counted in a row and in a cycle, and anew after a move that is new") {
    LoopDetector loops(3);
    std::string counts;
    for (const char* page : {"a", "a", "b", "a", "b", "a", "b", "c", "a"})
        counts += std::to_string(loops.record(move_on(page)));
    CHECK(counts == "121122311");
}

TEST_CASE("other actions, or another picture, make another move") {
    LoopDetector loops(3);
    Move move = move_on("a");
    loops.record(move);
    CHECK(loops.record(move_on("a", "scroll")) == 1);
    move.picture = 7;
    CHECK(loops.record(move) == 1);
}

TEST_CASE("words that change by themselves are no progress, but those beside them are") {
    LoopDetector loops(3);
    loops.record(move_on("Page 1 at 10:01"));
    CHECK_FALSE(loops.is_doubtful(move_on("Page 1 at 10:02")));
    loops.record(move_on("Page 1 at 10:02"));
    Move third = move_on("Page 1 at 10:03");
    REQUIRE(loops.is_doubtful(third));
    CHECK_FALSE(loops.has_watched(third.page));
    loops.learn_restless_words(third.page, move_on("Page 1 at 10:04").page);
    CHECK(loops.has_watched(third.page));
    CHECK(loops.record(third) == 3);
    CHECK(loops.record(move_on("Page 2 at 10:05")) == 1);
}

TEST_CASE("what a page does by itself is progress for a move that only waits") {
    LoopDetector loops(3);
    loops.learn_restless_words(move_on("1 %").page, move_on("2 %").page);
    for (const char* line : {"3 %", "4 %", "5 %", "6 %"}) {
        Move move = move_on(line, "wait");
        move.only_waits = true;
        CHECK(loops.record(move) == 1);
    }
}

}  // namespace browser_agent
