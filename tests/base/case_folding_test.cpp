#include "base/text/case_folding.h"

#include <doctest/doctest.h>

#include "tests/config/dice.h"

namespace browser_agent::testing {

TEST_CASE("folding joins letter cases and encodings of accents") {
    CHECK(fold_case("ÖSTERREICH") == "österreich");
    CHECK(fold_case("O\u0308sterreich") == "österreich");
    CHECK(fold_case("Straße STRAẞE STRASSE") == "strasse strasse strasse");
    CHECK(fold_case("ΟΔΌΣ") == fold_case("οδός"));
    CHECK(fold_case("DİYARBAKIR") == fold_case("Diyarbakır"));
}

TEST_CASE("folding keeps apart what differs in more than case") {
    CHECK_FALSE(contains(fold_case("CAFE\u0301"), "cafe"));
    CHECK(fold_case("10²") != fold_case("102"));
    CHECK(fold_case("A\xFF\xC3") == "a\xFF\xC3");
}

TEST_CASE("folding twice changes nothing, and a folded text holds its folded words") {
    Dice dice(5);
    for (int round = 0; round < 500; ++round) {
        const std::string word = dice.text("aIıİßẞΣςǰŉᾳﬁÖ\u0301\u0308\u0323한\u1112\u1161😀", 1, 8);
        INFO(word);
        REQUIRE(fold_case(fold_case(word)) == fold_case(word));
        REQUIRE(fold_case("Σ " + word + " É") == "σ " + fold_case(word) + " é");
    }
}

}  // namespace browser_agent::testing
