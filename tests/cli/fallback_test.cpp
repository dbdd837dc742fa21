#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Program, "what a model billed before its fallback took over stays its own") {
    const Response no_credit{R"({"error":{"message":"No credit."}})", 402};
    const Run ran = run({says("", "error"), no_credit}, {"--fallback-model", "openai/spare"});
    REQUIRE(ran.status == 0);
    CHECK(ran.result["usage"]["inputTokens"] == 2000);
    for (const char* name : {"openai/scripted", "openai/spare"})
        CHECK(ran.result["usageByModel"][name]["inputTokens"] == 1000);
    const Run ledger = call({"usage", "--by", "model"});
    CHECK_HOLDS(ledger.output, "openai/scripted");
    CHECK_HOLDS(ledger.output, "openai/spare");
}

}  // namespace browser_agent::testing
