#include <doctest/doctest.h>

#include <random>

#include "base/text.h"
#include "tests/vision/models/stand_in.h"
#include "vision/models/billing.h"
#include "vision/models/budget.h"

namespace browser_agent::testing {
namespace {

std::optional<double> cost_of(const std::string& model, const Usage& call, const std::string& today = "2026-12-25") {
    const auto price = find_price(model, {}, today);
    return price ? std::optional(price->cost_of_call(call)) : std::nullopt;
}

TEST_CASE("ledger: sums hold in any order, through JSON and in the budget") {
    // Rates that are multiples of a million keep every cost an exact integer.
    const Price price{.rates = {4e6, 1e6, 5e6, 20e6}};
    for (unsigned seed = 1; seed <= 200; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const auto some = [&](std::int64_t most) {
            return std::uniform_int_distribution<std::int64_t>(1, most)(random);
        };
        std::vector<Usage> calls(some(20));
        std::int64_t tokens = 0;
        std::int64_t cost = 0;
        bool all_priced = true;
        for (Usage& call : calls) {
            const auto [fresh, cached, written, output] = std::array{some(1e9), some(1e9), some(1e9), some(1e9)};
            const bool priced = some(30) > 1;
            const Answer answer{.usage = {fresh + cached + written, cached, written, output, std::nullopt}};
            call = bill({}, answer, priced ? std::optional(price) : std::nullopt);
            tokens += fresh + cached + written + output;
            cost += 4 * fresh + cached + 5 * written + 20 * output;
            all_priced = all_priced && priced;
        }
        std::ranges::shuffle(calls, random);
        std::array<Usage, 3> steps;
        Budget reached(tokens, {});
        Budget not_reached(tokens + 1, {});
        for (const Usage& call : calls) {
            steps.at(some(3) - 1) += call;
            reached.spend(call);
            not_reached.spend(call);
        }
        Usage total;
        for (const Usage& step : steps) total += Json::parse(to_text(Json(step))).get<Usage>();
        CHECK(total.input_tokens + total.output_tokens == tokens);
        CHECK(total.calls == std::ssize(calls));
        CHECK(total.cost_usd.has_value() == all_priced);
        if (all_priced) CHECK(*total.cost_usd == doctest::Approx(static_cast<double>(cost)).epsilon(1e-12));
        CHECK_THROWS(reached.check());
        CHECK_NOTHROW(not_reached.check());
    }
}

TEST_CASE("ledger: built-in prices by reseller, prompt length and date") {
    const Usage short_call{.input_tokens = 1000, .output_tokens = 1000};
    const double luna = cost_of("openai/gpt-6-luna", short_call).value();
    CHECK(cost_of("azure/gpt-6-luna", short_call) == luna);
    CHECK(cost_of("openrouter/openai/gpt-6-luna", short_call) == luna);
    CHECK(cost_of("openai/gpt-6-luna-2026-09-01", short_call) == luna);
    const double sonnet = cost_of("anthropic/claude-sonnet-5-5", short_call).value();
    CHECK(cost_of("openrouter/anthropic/claude-sonnet-5.5", short_call) == sonnet);
    CHECK(cost_of("anthropic/claude-sonnet-5-5-20260901", short_call) == sonnet);
    CHECK_FALSE(cost_of("openai/unheard-of", short_call));
    const auto haiku = [](std::int64_t input) {
        return *cost_of("anthropic/claude-haiku-5-5", {.input_tokens = input});
    };
    CHECK(haiku(200'000) == doctest::Approx(10 * haiku(100'000)));
    CHECK(*cost_of("google/gemini-3.8-flash", short_call, "2027-01-01") ==
          doctest::Approx(2 * *cost_of("google/gemini-3.8-flash", short_call, "2026-12-31")));
}

TEST_CASE("ledger: an unknown price is unknown, and a cost budget needs one") {
    StandIn stand_in;
    CHECK_FALSE(stand_in.ask().usage.cost_usd);
    stand_in.options.max_cost = 1;
    CHECK(error_of([&] { stand_in.ask(); }).code() == Code::BadInput);
    for (const char* malformed :
         {R"({"input": 1})", R"({"input": -1, "output": 1})", "3", R"({"input": 1, "output": 1, "cached": 1})"}) {
        stand_in.options.prices["openai/scripted"] = Json::parse(malformed);
        CHECK(error_of([&] { stand_in.ask(); }).code() == Code::BadInput);
    }
    stand_in.options.prices["openai/scripted"] = {{"input", 10}, {"cachedInput", 1}, {"output", 100}};
    CHECK(stand_in.ask().usage.cost_usd.value() == doctest::Approx(0.0114));
}

TEST_CASE("ledger: the main and the extraction model draw on one budget") {
    StandIn stand_in;
    stand_in.options.page_extraction_model = "openai/reader";
    SUBCASE("of tokens") {
        stand_in.options.max_tokens = 2000;
    }
    SUBCASE("of money") {
        const Json price{{"input", 1000}, {"output", 0}};
        stand_in.options.prices = {{"openai/scripted", price}, {"openai/reader", price}};
        stand_in.options.max_cost = 1.5;
    }
    const Models models = stand_in.open();
    stand_in.ask(*models.main);
    CHECK(stand_in.ask(*models.extraction).model == "openai/reader");
    CHECK(error_of([&] { stand_in.ask(*models.main); }).code() == Code::BudgetSpent);
    CHECK(stand_in.requests.size() == 2);
}

TEST_CASE("ledger: missing usage is estimated, and counts against the budget") {
    StandIn stand_in({{R"({"choices": [{"message": {"content": "fine"}}]})"}});
    stand_in.options.max_tokens = 100;
    const auto model = stand_in.open().main;
    const Usage usage = stand_in.ask(*model).usage;
    CHECK(usage.input_tokens > 100);
    CHECK(usage.output_tokens > 0);
    CHECK(error_of([&] { stand_in.ask(*model); }).code() == Code::BudgetSpent);
}

}  // namespace
}  // namespace browser_agent::testing
