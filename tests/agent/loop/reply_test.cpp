#include "agent/loop/reply.h"

#include <doctest/doctest.h>

#include "tests/base/failure.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

constexpr std::string_view one_click = R"([{"action":"click","index":3}])";

std::string actions_in(std::string_view reply) {
    return to_text(parse_reply(reply).actions);
}

// Made of what could lead a scanner astray.
std::string awkward_text(Dice& dice) {
    std::string text;
    for (auto count = dice.below(5); count > 0; --count)
        text += dice.one_of({"{", "}", "[", "]", "\"", "\\", ",", " ", "\n", "é", "```", "</think>", "<think>",
                             R"({"action":"fail"})"});
    return text;
}

std::vector<Json> some_actions(Dice& dice) {
    std::vector<Json> actions(1 + dice.below(3));
    for (Json& action : actions) action = {{"action", "type"}, {"index", dice.below(99)}, {"text", awkward_text(dice)}};
    return actions;
}

// It ends with the JSON's last character.
std::string reply_with(const std::vector<Json>& actions, Dice& dice) {
    Json value = actions.size() == 1 && dice.toss() ? actions[0] : Json(actions);
    if (dice.toss()) value = {{"thinking", awkward_text(dice)}, {"action", value}, {"memory", awkward_text(dice)}};
    return dice.one_of({"", "```json\n", "I will {now} do [this]: ", R"(<think>{"action":"fail"}?</think>)"}) +
           to_text(value, dice.toss() ? 2 : -1);
}

}  // namespace

TEST_CASE("an action is found in each form that models give it") {
    for (const std::string reply : {
             R"({"action":"click","index":3})",
             R"([{"action":"click","index":3}])",
             R"({"thinking":"a ] and a }","action":{"action":"click","index":3}})",
             R"({"actions":[{"action":"click","index":3,},],})",
             R"({"action":"[{\"action\":\"click\",\"index\":3}]"})",
             R"({"action":"click","params":{"index":3}})",
             R"({"action":"click","params":[{"index":3}]})",
             R"({"action":[{"click":{"index":3}}]})",
             R"(Not {"action":"back"} but {"action":"click","index":3}, I think.)",
             R"(Perhaps {"action":"back"}</think>{"action":"click","index":3})",
         }) {
        INFO(reply);
        CHECK(actions_in(reply) == one_click);
    }
}

TEST_CASE("objects in a row are a list, and slips inside strings are mended") {
    CHECK(parse_reply("{\"action\":\"back\"}\n{\"action\":\"reload\"}").actions.size() == 2);
    CHECK(parse_reply("{\"action\":\"type\",\"text\":\"it\\'s\nC:\\dir\"}").actions[0]["text"] == "it's\nC:\\dir");
}

TEST_CASE("a reply that repeats itself gives its actions once") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        const auto actions = some_actions(dice);
        const std::string reply = reply_with(actions, dice);
        std::string repeated = reply;
        for (auto copies = 1 + dice.below(3); copies > 0; --copies) repeated += dice.one_of({"", "\n", ", "}) + reply;
        INFO("seed ", seed, ": ", repeated);
        REQUIRE(actions_in(repeated) == to_text(actions));
    }
    const std::string pair = R"({"action":"back"}{"action":"reload"})";
    CHECK(actions_in(pair + pair) == actions_in(pair));
}

TEST_CASE("of envelopes in a row the first counts, and a list may hold an action twice") {
    CHECK(actions_in(R"({"memory":"a","action":[{"action":"click","index":3}]}
                        {"memory":"b","action":[{"action":"click","index":3},{"action":"done"}]})") == one_click);
    CHECK(parse_reply(R"({"action":[{"action":"back"},{"action":"back"}]})").actions.size() == 2);
}

TEST_CASE("the envelope's notes are kept") {
    const Decision decision = parse_reply(
        R"({"thinking":"t","evaluation_previous_goal":"e","memory":{"n":1},"next_goal":"g","action":"back"})");
    CHECK(decision.thinking + decision.evaluation + decision.goal + decision.memory.value_or("") == R"(teg{"n":1})");
    CHECK_FALSE(parse_reply(one_click).memory);
}

TEST_CASE("a reply without an action says what was wrong") {
    CHECK_FAILS(parse_reply(" \n"), "empty");
    CHECK_FAILS(parse_reply("I would click it."), "no JSON");
    CHECK_FAILS(parse_reply(R"({"thinking":"t","action":[]})"), "no action");
    CHECK_FAILS(parse_reply(R"(<think>{"action":"back"})"), "while thinking");
    CHECK_FAILS(parse_reply(R"({"action":"back"}</think>I am unsure.)"), "INVALID_ACTION");
    CHECK_FAILS(parse_reply(R"({"action":"back"} No: {"action": click})"), "not valid");
}

TEST_CASE("a whole reply gives its actions, and no prefix of it gives any") {
    for (unsigned seed = 0; seed < 150; ++seed) {
        Dice dice(seed);
        const auto actions = some_actions(dice);
        const std::string reply = reply_with(actions, dice);
        INFO("seed ", seed, ": ", reply);
        REQUIRE(actions_in(reply + dice.one_of({"", "\n```", " That is all."})) == to_text(actions));
        std::size_t length = 0;
        while (length < reply.size() && failure_of([&] { return parse_reply(reply.substr(0, length)); }) != "no error")
            ++length;
        REQUIRE(length == reply.size());
    }
}

TEST_CASE("a damaged reply gives named actions or an error for the model") {
    for (unsigned seed = 0; seed < 2000; ++seed) {
        Dice dice(seed);
        std::string reply = reply_with(some_actions(dice), dice);
        for (int edit = 0; edit < 3; ++edit) reply.replace(dice.below(reply.size()), dice.below(4), awkward_text(dice));
        INFO("seed ", seed, ": ", reply);
        const std::string failure = failure_of([&] {
            for (const Json& action : parse_reply(reply).actions) REQUIRE(action.at("action").is_string());
        });
        REQUIRE((failure == "no error" || failure.starts_with("INVALID_ACTION")));
    }
}

}  // namespace browser_agent
