// Templates and patterns: how they are filled, held against text, and made from it.
#include "agent/flow/templater.h"

#include <doctest/doctest.h>

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "agent/flow/pattern.h"
#include "agent/task/task.h"
#include "credentials/literal.h"
#include "credentials/redaction/placeholder.h"
#include "tests/config/dice.h"

namespace browser_agent {

TEST_CASE("a value is put in once, and other braces stay") {
    const Variables variables{{"First name", "{b}"}, {"b", "B"}};
    CHECK(expand("{first name} {b} {{b}} {c} {\"b\": 1} {{}b}", variables) == "{b} B {{b}} {c} {\"b\": 1} {b}");
}

TEST_CASE("a value cannot change the address around it") {
    CHECK(expand_address("https://{a}.example.com/", {{"a", "other.example/"}}) ==
          "https://other.example%2F.example.com/");
    CHECK(expand_address("https://example.com/{a}?q={a}", {{"a", "b/c&d"}}) ==
          "https://example.com/b/c%26d?q=b%2Fc%26d");
    CHECK(expand_address("/files/{a}", {{"a", "../admin"}}) == "/files/..%2Fadmin");
    CHECK(expand_address("{a}", {{"a", "https://example.com/?b"}}) == "https://example.com/?b");
    CHECK(has_variable_site("https://example.com{rest}"));
    CHECK_FALSE(has_variable_site("example.com/{rest}"));
}

TEST_CASE("a pattern fits a whole text, and a value in it is only text") {
    const Variables variables{{"item", "Tea"}, {"wild", "{*}"}, {"blank", " "}};
    CHECK(fits("Add {item} (${#})", " add  TEA ($1,200.50)", variables));
    CHECK(fits("/item/{*}/edit", "/item/green-7/edit", variables));
    CHECK_FALSE(fits("/item/{*}", "/item/7/edit", variables));
    CHECK_FALSE(fits("{item}", "Teapot", variables));
    CHECK_FALSE(fits("{wild}", "Tea", variables));
    CHECK_FALSE(fits("{blank}", "", variables));
}

TEST_CASE("a value is found only where it stands alone") {
    Templater templater({{"count", "1"}, {"item", "Tea"}, {"kind", "Green Tea"}, {"size", "A"}}, "");
    CHECK(templater.text_template("1 green tea, 1 TEA, steam, a Teapot, 1.5, 10, A") ==
          "{count} {kind}, {count} {item}, steam, a Teapot, 1.5, 10, {size}");
    CHECK(templater.address_template("http://127.0.0.1:1/v1?n=1&q=Green%20Tea") ==
          "http://127.0.0.1:1/v1?n={count}&q={kind}");
    CHECK(templater.place_pattern("/shop/green-tea/17/edit", false) == "/shop/{*}/{#}/edit");
    CHECK(templater.doubtful().empty());
}

TEST_CASE("a value that could be either of two things makes its variable doubtful") {
    using Names = std::set<std::string>;
    Templater twins({{"adults", "2"}, {"children", "2"}}, "");
    CHECK(twins.text_template("2", "Number of children") == "{children}");
    CHECK(twins.doubtful().empty());
    std::ignore = twins.text_template("2", "Guests");
    CHECK(twins.doubtful() == Names{"adults", "children"});

    Templater seats({{"count", "2"}}, "Book | seats in row 2");
    std::ignore = seats.text_template("2");
    CHECK(seats.doubtful() == Names{"count"});

    Templater slug({{"item", "Green Tea"}}, "");
    CHECK(slug.address_template("https://example.com/green-tea") == "https://example.com/green-tea");
    CHECK(slug.doubtful() == Names{"item"});

    Templater date({{"day", "2031-03-15"}}, "");
    CHECK(date.text_template("15/03/2031") == "15/03/2031");
    CHECK(date.doubtful() == Names{"day"});
}

TEST_CASE("any text comes back from its template, and fits its pattern") {
    Dice dice(8);
    for (int round = 0; round < 3000; ++round) {
        const Variables variables{{"a", dice.text("ab1{}é", 1, 3)}, {"b", dice.text("ab1{}#", 1, 3)}};
        const std::string text = dice.text("{{}}ab1 .$#*é", 0, 14);
        CAPTURE(text);
        CAPTURE(variables.at("a"));
        CAPTURE(variables.at("b"));
        Templater templater(variables, "");
        REQUIRE(expand(templater.text_template(text), variables) == text);
        REQUIRE(fits(templater.pattern(text, Numbers::Any), text, variables));
    }
}

TEST_CASE("no values, alone or together, give a model's typing a secret's placeholder") {
    Dice dice(9);
    for (int round = 0; round < 2000; ++round) {
        const auto part = [&] { return dice.one_of({"{", "{{", "key", "}", "}}", "{{key}}", " "}); };
        const Task task{"{a}{b}", {{"a", part() + part()}, {"b", part() + part()}}};
        const std::string typed = task.with_values_literal(task.words());
        REQUIRE(find_placeholders(typed).empty());
        REQUIRE(without_literal_marks(typed) == task.words());
    }
}

TEST_CASE("the parts in which two addresses differ become wildcards") {
    CHECK(covering_both("/item/tea/view", "/item/mug/view") == "/item/{*}/view");
    CHECK(covering_both("/item/tea", "/item/mug/view") == std::nullopt);
}

}  // namespace browser_agent
