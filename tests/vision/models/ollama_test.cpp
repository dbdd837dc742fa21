#include <doctest/doctest.h>

#include "base/text.h"
#include "tests/vision/models/stand_in.h"

namespace browser_agent::testing {
namespace {

Response ollama_answer(const std::string& done_reason = "stop") {
    return {to_text({{"message", {{"content", "fine"}, {"thinking", "Hm."}}},
                     {"done", true},
                     {"done_reason", done_reason},
                     {"prompt_eval_count", 1000},
                     {"eval_count", 50}})};
}

struct Ollama : StandIn {
    Ollama() {
        options.model = "ollama/seer";
        otherwise = [](const Request&) { return ollama_answer(); };
    }

    [[nodiscard]] int last_context() const { return integer_at(body(requests.size() - 1)["options"], "num_ctx"); }

    // Each digit is a token.
    int context_for_digits(Model& model, std::size_t digits) const {
        const auto write = [&](const PromptLimits& fit) {
            return Prompt{.current = std::string(digits >> fit.shrink_level, '7')};
        };
        (void)model.ask(write, Progress(60s));
        return last_context();
    }
};

TEST_CASE_FIXTURE(Ollama, "ollama: the server is told to drop nothing, and its answer is read") {
    const Completion completion = ask();
    CHECK(completion.text == "fine");
    CHECK(completion.usage.input_tokens == 1000);
    CHECK(completion.usage.output_tokens == 50);
    CHECK(completion.usage.cost_usd == 0.0);
    for (const char* field : {"stream", "truncate", "shift"}) CHECK(body(0).at(field) == false);
    CHECK(body(0)["messages"][2]["images"].size() == 1);
    otherwise = [](const Request&) { return ollama_answer("length"); };
    CHECK(ask().finish == Finish::CutOff);
}

TEST_CASE_FIXTURE(Ollama, "ollama: the address of either of its APIs will do") {
    for (const char* path : {"", "/v1", "/v1/chat/completions", "/api", "/api/chat"}) {
        options.base_url = url() + path;
        ask();
        CHECK(requests.back().path == "/api/chat");
    }
}

TEST_CASE_FIXTURE(Ollama, "ollama: the context grows to fit a prompt, and otherwise stays as it is") {
    const auto model = open().main;
    CHECK(context_for_digits(*model, 100) == 16384);
    CHECK(context_for_digits(*model, 9000) == 16384);
    CHECK(context_for_digits(*model, 40'000) == 65536);
    CHECK(context_for_digits(*model, 100) == 65536);
}

TEST_CASE_FIXTURE(Ollama, "ollama: a prompt beyond the model's context or the machine's memory is shortened") {
    Response failure{R"({"error": "the input length exceeds the context length"})", 400};
    SUBCASE("context") {}
    SUBCASE("memory") {
        failure = {R"json({"error": "model requires more system memory (9 GiB) than is available (6 GiB)"})json", 500};
    }
    otherwise = [&](const Request& request) { return request.body.size() > 12'000 ? failure : ollama_answer(); };
    CHECK(context_for_digits(*open().main, 40'000) == 16384);
    CHECK(contains(logged, "shortening"));
}

TEST_CASE_FIXTURE(Ollama, "ollama: a model that is too large for the machine is not tried again") {
    otherwise = [](const Request&) { return Response{R"({"error": "model requires more system memory"})", 500}; };
    CHECK(contains(error_of([&] { ask(); }).what(), "smaller model"));
    CHECK(requests.size() == 1);
}

}  // namespace
}  // namespace browser_agent::testing
