#include "cli/terminal/styled_text.h"

#include <doctest/doctest.h>

#include <array>
#include <random>

namespace browser_agent::testing {

TEST_CASE("a line is cut by the columns that it takes, and keeps its colours") {
    const StyledText line{{"ab", Style::Bold}, {"日本語", Style::Red}};
    CHECK(without_colours(cut_to(line, 8)) == "ab日本語");
    CHECK(without_colours(cut_to(line, 7)) == "ab日本…");
    CHECK(with_colours(cut_to(line, 6)) == "\x1B[1mab\x1B[0m\x1B[31m日…\x1B[0m");
    CHECK(without_colours(cut_to({{"e\u0301e\u0301"}}, 2)) == "e\u0301e\u0301");
}

TEST_CASE("no text makes a cut line wider than asked, or steers the terminal") {
    constexpr std::array pieces{"a", " ", "語", "🙂", "\u0301", "\n", "\t", "\r", "\x1B[2J", "\xC2\x9B", "\xFF"};
    std::mt19937 random(7);
    for (int round = 0; round < 500; ++round) {
        StyledText text(random() % 4);
        for (Span& span : text) {
            for (auto count = random() % 12; count > 0; --count) span.text += pieces.at(random() % pieces.size());
        }
        const std::size_t columns = random() % 20;
        const std::string line = with_colours(cut_to(text, columns));
        REQUIRE(columns_of(line) <= columns);
        REQUIRE(line.find_first_of("\x1B\r\n\t") == std::string::npos);
    }
}

}  // namespace browser_agent::testing
