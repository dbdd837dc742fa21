#include "cdp/input/keys.h"

#include <doctest/doctest.h>

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "tests/config/dice.h"

namespace browser_agent {
namespace {

std::string spelled(const std::vector<Chord>& chords) {
    std::vector<std::string> words;
    for (const Chord& chord : chords) {
        std::vector<std::string> names;
        for (const Key& key : chord) names.push_back(key.name == " " ? "Space" : key.name);
        words.push_back(join(names, "+"));
    }
    return join(words, " ");
}

}  // namespace

TEST_CASE("chords are read as people write them") {
    const std::vector<std::pair<std::string, std::string>> cases{{"ctrl+A", "Control+a"},
                                                                 {"Control + a", "Control+a"},
                                                                 {"shift+a", "Shift+A"},
                                                                 {"Shift+1", "Shift+!"},
                                                                 {"Control++", "Control++"},
                                                                 {"1 + 2", "1 + 2"},
                                                                 {" ", "Space"},
                                                                 {"esc  f5\nUP", "Escape F5 ArrowUp"},
                                                                 {"KeyQ é", "q é"},
                                                                 {"Ctrl-a", "Control+a"},
                                                                 {"Tab, Tab, Enter", "Tab Tab Enter"},
                                                                 {", Control+,", ", Control+,"},
                                                                 {"Control+-", "Control+-"}};
    for (const auto& [written, meant] : cases) CHECK(spelled(parse_chords(written)) == meant);
    for (const char* written : {"", "Hello", "F13", "Control+Nope"})
        CHECK_THROWS_AS(std::ignore = parse_chords(written), Error);
}

TEST_CASE("any text is refused or gives chords that read back the same") {
    Dice dice(7);
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (auto pieces = dice.below(7); pieces > 0; --pieces) {
            text += dice.one_of({"ctrl", "Shift", "Tab", "a", "Z", "1", "é", "+", "+", " ", " ", "-", ","});
        }
        CAPTURE(text);
        std::vector<Chord> chords;
        try {
            chords = parse_chords(text);
        } catch (const Error& error) {
            CHECK(error.code() == Code::InvalidAction);
            continue;
        }
        for (const Chord& chord : chords) REQUIRE(!chord.empty());
        // A modifier before a lone plus reads as the start of a chord.
        if (!contains(spelled(chords), " +")) CHECK(spelled(parse_chords(spelled(chords))) == spelled(chords));
    }
}

}  // namespace browser_agent
