#include "agent/batch/shared_budget.h"

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <tuple>

#include "vision/models/failed_call.h"

namespace browser_agent {

TEST_CASE("a model call that fails counts against a batch's budget with what it was billed") {
    struct Failing final : Model {
        [[nodiscard]] std::string name() const override { return "failing"; }
        Completion ask(const PromptWriter& /*write*/, const Progress& /*progress*/) override {
            throw FailedCall(Error(Code::ModelUnavailable, "No answer."),
                             {{.usage = {.input_tokens = 700, .calls = 1}}});
        }
    };
    Usage spent;
    const SharedBudget shared_budget{[](const Progress&) {},
                                     [&](const Usage& usage, const Progress&) { spent += usage; }};
    const Models models = with_budget(shared_budget, {std::make_shared<Failing>(), nullptr});
    CHECK_THROWS_AS(std::ignore = models.main->ask(nullptr, Progress(1min)), FailedCall);
    CHECK(spent.input_tokens == 700);
}

}  // namespace browser_agent
