#include "agent/record/conversation.h"

#include <regex>

#include "tests/base/failure.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

std::string without_nonces(const std::string& text) {
    static const std::regex fence("results-[0-9a-f]+");
    return std::regex_replace(text, fence, "results");
}

}  // namespace

TEST_CASE("a conversation that is saved and loaded tells the model the same") {
    Dice dice(15);
    const auto words = [&] { return dice.text("ab <>/é\n\"", 0, 300); };
    Conversation conversation("Buy tea", 4);
    conversation.add_replayed("click button \"Add\"");
    conversation.add_notice("Tab 2 opened.");
    for (int step = 1; step <= 12; ++step) {
        const Conversation loaded = Conversation::load(parse_json(to_text(conversation.save())).value(), 4);
        CHECK(without_nonces(loaded.background(0)) == without_nonces(conversation.background(0)));
        CHECK(without_nonces(loaded.news(0)) == without_nonces(conversation.news(0)));

        conversation.begin_step(step, {.memory = words(), .goal = words()});
        conversation.add_outcome(
            words(),
            {.summary = {.news = words()}, .sent_input = dice.toss(), .user_answer = dice.toss() ? "Yes" : ""});
        if (dice.toss()) conversation.add_remark(words());
    }
}

TEST_CASE("a conversation of another version, or a damaged one, is refused") {
    Json saved = Conversation("Buy tea", 4).save();
    saved["steps"] = Json::array({1});
    CHECK_FAILS(Conversation::load(saved, 4), "BAD_INPUT: The conversation is damaged");
    saved["version"] = 2;
    CHECK_FAILS(Conversation::load(saved, 4), "BAD_INPUT: This is no conversation of version 1");
}

}  // namespace browser_agent
