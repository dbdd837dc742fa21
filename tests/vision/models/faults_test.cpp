#include <doctest/doctest.h>

#include "base/text.h"
#include "tests/vision/models/stand_in.h"

namespace browser_agent::testing {
namespace {

void check_gives_up(const Response& response, std::size_t requests, std::string_view words) {
    StandIn stand_in;
    stand_in.otherwise = [&](const Request&) { return response; };
    const Error error = error_of([&] { stand_in.ask(); });
    INFO(std::string(error.what()));
    CHECK(error.code() == Code::ModelUnavailable);
    CHECK(contains(error.what(), words));
    CHECK(stand_in.requests.size() == requests);
    CHECK_FALSE(contains(error.what() + stand_in.logged, "key-openai"));
}

// Refuses every request that has `part` in it.
void refuse_part(StandIn& stand_in, const std::string& part, const Response& response) {
    stand_in.otherwise = [=](const Request& request) {
        return contains(request.body, part) ? response : chat_answer();
    };
}

TEST_CASE("faults: passing ones are retried, and not billed") {
    StandIn stand_in({{.drops_connection = true},
                      refusal(408, "Slow."),
                      refusal(409, "Busy."),
                      {"<html>Bad gateway", 502, {{"retry-after-ms", "1"}}},
                      refusal(200, "Upstream failed.", {{"code", 502}})});
    CHECK(stand_in.ask().usage.calls == 1);
    CHECK(stand_in.requests.size() == 6);
}

TEST_CASE("faults: the wait that a server asks for holds for every run") {
    Response limited = refusal(429, "Slow down.");
    SUBCASE("in a header") {
        limited.headers["Retry-After"] = "0.8";
    }
    SUBCASE("in Gemini's details") {
        limited = refusal(429, "Slow down.", Json::parse(R"({"details": [{"retryDelay": "0.8s"}]})"));
    }
    StandIn stand_in({limited});
    const auto start = Clock::now();
    std::stop_source first_run;
    const Log stop_at_retry(LogLevel::Warn, [&](LogLevel, std::string_view) { first_run.request_stop(); });
    const auto model = open_models(stand_in.options, stand_in.environment, stop_at_retry, {}, Progress(1h)).main;
    const auto write = [](const PromptLimits&) { return Prompt{.current = "Hello"}; };
    CHECK(error_of([&] { (void)model->ask(write, Progress(1h, first_run.get_token())); }).code() == Code::Interrupted);
    stand_in.ask(*model);
    CHECK(elapsed_since(start) >= 800ms);
}

TEST_CASE("faults: lasting ones end the call with the remedy, and without the key") {
    check_gives_up(refusal(401, "Incorrect API key key-openai"), 1, "OPENAI_API_KEY");
    check_gives_up(refusal(400, "API key not valid."), 1, "refused the key");
    check_gives_up(refusal(200, "No auth", {{"code", 401}}), 1, "refused the key");
    check_gives_up(refusal(429, "Pay.", {{"type", "insufficient_quota"}}), 1, "Top up");
    check_gives_up(refusal(400, "Your credit balance is too low."), 1, "Top up");
    check_gives_up(refusal(429, "Wait.", {{"details", "RequestsPerDayPerProject"}}), 1, "quota");
    check_gives_up(refusal(400, "You have reached your specified API usage limits."), 1, "raise its limit");
    check_gives_up(refusal(400, "Not here.", {{"status", "FAILED_PRECONDITION"}}), 1, "region and billing");
    check_gives_up(refusal(403, "Not here.", {{"code", "unsupported_country_region_territory"}}), 1, "region");
    check_gives_up(refusal(429, "Request too large for tokens per min"), 4, "shortest prompt");
    check_gives_up(refusal(404, "No such model."), 1, "model's name");
    check_gives_up({"", 500, {{"x-should-retry", "false"}}}, 1, "HTTP 500");
    check_gives_up({"", 429, {{"Retry-After", "86400"}}}, 1, "--fallback-model");
    check_gives_up(refusal(503, "Overloaded for key-openai"), 6, "Overloaded for [key]");
    check_gives_up(refusal(400, "prompt is too long"), 4, "larger context");
}

TEST_CASE("faults: an answer past a limit is refused by that limit, and not asked for again") {
    check_gives_up(chat_answer(std::string(4 << 20, 'x')), 1, "an answer of over 4 MiB");
    check_gives_up(chat_answer(std::string(20'001, ':')), 1, "over 20000 fields");
    Response many_headers = chat_answer();
    for (int number = 0; number < 270; ++number)
        many_headers.headers["X-" + std::to_string(number)] = std::string(1000, 'x');
    check_gives_up(many_headers, 1, "over 256 KiB of headers");
}

TEST_CASE("faults: a server that is not there gives one message") {
    StandIn stand_in;
    stand_in.options.base_url = StandIn().url();
    CHECK(contains(error_of([&] { stand_in.ask(); }).what(), "cannot be reached"));
    CHECK(stand_in.logged == "Model: openai/scripted\n");
}

TEST_CASE("faults: a slow call is retried, but the run's deadline is final") {
    StandIn stand_in({{.delay = 1h}, {.delay = 1h}});
    const auto write = [](const PromptLimits&) { return Prompt{.current = "Hello"}; };
    CHECK(error_of([&] { (void)stand_in.open().main->ask(write, Progress(200ms)); }).code() == Code::Timeout);
    stand_in.options.model_timeout = 500ms;
    CHECK(stand_in.ask().text == "fine");
    CHECK(contains(stand_in.logged, "timed out"));
}

TEST_CASE("faults: empty and filtered answers go to the caller") {
    StandIn stand_in({chat_answer(nullptr), refusal(400, "Filtered.", {{"code", "content_filter"}})});
    CHECK(stand_in.ask().text == "");
    const Completion filtered = stand_in.ask();
    CHECK(filtered.finish == Finish::Refused);
    CHECK(contains(filtered.text, "Filtered"));
}

TEST_CASE("faults: a rejected extra is dropped, with one warning, and stays dropped") {
    const std::vector<std::tuple<std::string, Response, std::size_t>> rows{
        {"response_format", refusal(400, "Unsupported parameter.", {{"param", "response_format"}}), 2},
        {"json_schema", refusal(400, "Request contains an invalid argument."), 1},
        {"reasoning_effort", refusal(400, "This model does not support thinking."), 1},
        {"image_url", refusal(500, "image input is not supported"), 1},
        {"image_url", refusal(404, "No endpoints found that support image input"), 1},
        {R"("content":"The task."})", refusal(500, "Conversation roles must alternate"), 1},
        {R"("role":"system")", refusal(400, "System role not supported"), 1}};
    for (const auto& [part, response, rejections] : rows) {
        StandIn stand_in;
        stand_in.options.reasoning_effort = "low";
        refuse_part(stand_in, part, response);
        const auto model = stand_in.open().main;
        stand_in.ask(*model);
        stand_in.ask(*model);
        INFO(stand_in.logged);
        CHECK(stand_in.requests.size() == rejections + 2);
        CHECK(split(stand_in.logged, "\n").size() == rejections + 1);
        CHECK(contains(stand_in.requests.back().body, "Answer in JSON."));
        CHECK(contains(stand_in.requests.back().body, "The task."));
    }
}

TEST_CASE("faults: the prompt's writer learns that pictures are refused") {
    StandIn stand_in;
    refuse_part(stand_in, "image_url", refusal(400, "This model has no vision."));
    std::vector<bool> took_pictures;
    const auto write = [&](const PromptLimits& fit) {
        took_pictures.push_back(fit.takes_pictures);
        return full_prompt(fit, stand_in.options.viewport);
    };
    (void)stand_in.open().main->ask(write, Progress(60s));
    CHECK(took_pictures == std::vector{true, false});
}

TEST_CASE("faults: a picture that cannot be read is sent again, then left out of that question alone") {
    const Response unreadable = refusal(400, "Unable to process input image. Please retry.");
    StandIn stand_in({unreadable, chat_answer(), unreadable, unreadable});
    const auto model = stand_in.open().main;
    for (int question = 0; question < 3; ++question) stand_in.ask(*model);
    std::string pictures;
    for (const Request& request : stand_in.requests) pictures += contains(request.body, "image_url") ? '1' : '0';
    CHECK(pictures == "111101");
}

TEST_CASE("faults: without thinking, the lowest effort that the model takes is found once, with no warning") {
    StandIn stand_in;
    stand_in.options.use_thinking = false;
    stand_in.otherwise = [](const Request& request) {
        return contains(request.body, R"("reasoning_effort":"low")")
                   ? chat_answer()
                   : refusal(400, "Unsupported value.", {{"param", "reasoning_effort"}});
    };
    const auto model = stand_in.open().main;
    stand_in.ask(*model);
    stand_in.ask(*model);
    CHECK(stand_in.requests.size() == 4);
    CHECK(stand_in.logged == "Model: openai/scripted\n");
}

TEST_CASE("faults: the fallback answers what the first model refuses, and only that") {
    const auto refused_as = [](const Json& category) {
        return Response{to_text({{"stop_reason", "refusal"}, {"stop_details", {{"category", category}}}})};
    };
    StandIn stand_in(
        {refused_as("cyber"), chat_answer(), refused_as(nullptr), chat_answer(), refused_as("reasoning_extraction")});
    stand_in.options.model = "anthropic/first";
    stand_in.options.fallback_model = "openai/spare";
    const auto model = stand_in.open().main;
    CHECK(stand_in.ask(*model).model == "openai/spare");
    CHECK(stand_in.ask(*model).text == "fine");
    CHECK(model->name() == "anthropic/first");
    CHECK(contains(stand_in.logged, "cyber"));
    const Completion for_its_wording = stand_in.ask(*model);
    CHECK(for_its_wording.finish == Finish::Refused);
    CHECK(contains(for_its_wording.text, "instructions"));
    CHECK(stand_in.requests.size() == 5);
}

TEST_CASE("faults: a wrong guess at the rejected extra is not remembered") {
    StandIn stand_in({refusal(400, "Odd."), refusal(400, "Odd.")});
    const auto model = stand_in.open().main;
    CHECK_THROWS(stand_in.ask(*model));
    stand_in.ask(*model);
    CHECK(contains(stand_in.requests.at(2).body, "json_schema"));
}

TEST_CASE("faults: an overflow shrinks that prompt and not the next") {
    const Response overflow = refusal(400, "Too long.", {{"type", "exceed_context_size_error"}});
    StandIn stand_in({overflow, overflow});
    const auto model = stand_in.open().main;
    stand_in.ask(*model);
    stand_in.ask(*model);
    CHECK(contains(stand_in.requests.at(2).body, "shrunk 2 times"));
    CHECK(contains(stand_in.requests.at(3).body, "shrunk 0 times"));
}

TEST_CASE("faults: the fallback takes over for good, with its own key and coordinates") {
    Response failed_midway = chat_answer("", "error");
    StandIn stand_in({failed_midway, refusal(402, "No credit.")});
    stand_in.options.api_key = "key-of-the-first";
    stand_in.options.fallback_model = "openrouter/google/gemini-4-argon";
    const auto model = stand_in.open().main;
    const Completion completion = stand_in.ask(*model);
    CHECK(completion.model == stand_in.options.fallback_model);
    CHECK(completion.points == Size{1000, 1000});
    CHECK(completion.usage.input_tokens == 2000);
    CHECK(model->name() == completion.model);
    stand_in.ask(*model);
    CHECK(stand_in.requests.at(0).headers.at("authorization") == "Bearer key-of-the-first");
    CHECK(stand_in.requests.at(3).headers.at("authorization") == "Bearer key-openrouter");
}

}  // namespace
}  // namespace browser_agent::testing
