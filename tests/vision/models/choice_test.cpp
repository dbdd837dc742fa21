#include <doctest/doctest.h>

#include "base/text.h"
#include "config/providers.h"
#include "credentials/load_secrets.h"
#include "tests/vision/models/stand_in.h"
#include "vision/models/picture_scale.h"

namespace browser_agent::testing {
namespace {

ModelChoice describe(const StandIn& stand_in) {
    return describe_model_choice(stand_in.options, stand_in.environment, Progress(60s));
}

Response answer_as_ollama(const Request& request) {
    if (request.path == "/api/tags") {
        return {R"({"models": [{"name": "seer:cloud", "remote_host": "x"}, {"name": "writer"}, {"name": "seer:4b"}]})"};
    }
    return {contains(request.body, "seer") ? R"({"capabilities": ["completion", "vision"]})" : "{}"};
}

TEST_CASE("choice: a key, else Ollama's vision model, else a local model") {
    StandIn stand_in;
    stand_in.options.model = "";
    auto& variables = stand_in.environment.variables;
    variables.erase("OPENAI_API_KEY");
    CHECK(stand_in.open().main->name().starts_with("anthropic/claude"));
    CHECK(stand_in.requests.empty());

    for (const auto& name : private_variables(stand_in.options)) variables.erase(name);
    CHECK(describe(stand_in).name.starts_with("local/"));
    CHECK(describe(stand_in).needs_llama_server);
    stand_in.otherwise = answer_as_ollama;
    variables["OLLAMA_HOST"] = stand_in.url().substr(std::string_view("http://").size());
    variables["http_proxy"] = StandIn().url();
    CHECK(describe(stand_in).name == "ollama/seer:4b");
    CHECK_FALSE(describe(stand_in).needs_llama_server);
}

TEST_CASE("choice: no child process inherits a provider's key or a confidential option") {
    const auto withheld = private_variables(Options());
    for (const std::string option : {"API_KEY", "CDP_URL", "CDP_HEADERS", "PROXY", "STEALTH"})
        CHECK(std::ranges::count(withheld, "BROWSER_AGENT_" + option) == 1);
    for (const Provider& provider : providers()) {
        for (const auto name : provider.key_variables) CHECK(std::ranges::count(withheld, name) == 1);
    }
}

TEST_CASE("choice: every service's default has a price") {
    for (const char* provider : {"openai", "anthropic", "google", "azure", "openrouter"}) {
        StandIn stand_in;
        stand_in.options.model = provider;
        stand_in.options.max_cost = 1;
        CHECK(describe(stand_in).ready);
    }
}

TEST_CASE("choice: each mistake is named with its remedy") {
    const auto check = [](const Options& options, Code code, std::string_view remedy) {
        const Error error = error_of([&] { (void)open_models(options, {}, {}, {}, Progress(60s)); });
        CHECK(error.code() == code);
        CHECK_MESSAGE(contains(error.what(), remedy), std::string(error.what()));
        const ModelChoice choice = describe_model_choice(options, {}, Progress(60s));
        CHECK_FALSE(choice.ready);
        CHECK(choice.detail == error.what());
    };
    check({.model = "gpt-6-luna"}, Code::BadInput, "PROVIDER/MODEL");
    check({.model = "anthropic"}, Code::ModelUnavailable, "ANTHROPIC_API_KEY");
    check({.model = "azure/mine"}, Code::BadInput, "AZURE_OPENAI_ENDPOINT");
    check({.model = "openai/m", .base_url = "example.com"}, Code::BadInput, "http or https");
    check({.model = "openai/m", .api_key = "two\nlines"}, Code::BadInput, "line break");
    check({.api_key = "whose"}, Code::BadInput, "--model");
    check({.model = "openai/m", .api_key = "key", .fallback_model = "google"}, Code::ModelUnavailable,
          "GEMINI_API_KEY");
}

TEST_CASE("choice: a custom address needs no key, and keeps its query") {
    StandIn stand_in;
    stand_in.environment = {};
    stand_in.options.model = "azure/mine";
    stand_in.options.base_url = stand_in.url() + "/openai/deployments/mine/chat/completions?api-version=7";
    stand_in.ask();
    const Request& request = stand_in.requests.at(0);
    CHECK(request.path == "/openai/deployments/mine/chat/completions");
    CHECK(request.query == "api-version=7");
    CHECK_FALSE(request.headers.contains("api-key"));
}

TEST_CASE("scale: coordinates go by the name unless the option says otherwise") {
    constexpr Size viewport{3840, 2160};
    constexpr Size thousandths{1000, 1000};
    for (const char* model : {"gemini-3.8-flash", "Qwen/Qwen3-VL-8B", "qwen3.5:4b"}) {
        CHECK(picture_scale_of(model, viewport, Coordinates::Auto).points == thousandths);
        CHECK(picture_scale_of(model, viewport, Coordinates::Pixels).points == viewport);
    }
    CHECK(picture_scale_of("unheard-of", viewport, Coordinates::Auto).points == viewport);
    CHECK(picture_scale_of("unheard-of", viewport, Coordinates::Thousandths).points == thousandths);
    CHECK(picture_scale_of("claude-sonnet-4-5", {1280, 720}, Coordinates::Auto).points == Size{1280, 720});
    CHECK(picture_scale_of("claude-sonnet-4-5", viewport, Coordinates::Auto).points == Size{1456, 819});
    CHECK(picture_scale_of("claude-sonnet-5-6", viewport, Coordinates::Auto).points == Size{2576, 1449});
}

TEST_CASE("scale: a picture that the server would shrink is sent at the size of the model's points") {
    StandIn stand_in;
    stand_in.options.model = "openai/gpt-4o";
    stand_in.options.viewport = {1000, 800};
    CHECK(stand_in.ask().points == Size{960, 768});
    const auto url = text_at(stand_in.body(0)["messages"][2]["content"][1]["image_url"], "url");
    const Picture sent{.bytes = from_base64(url.substr(url.find(',') + 1)).value()};
    CHECK(Bitmap::decode(sent).size() == Size{960, 768});
}

}  // namespace
}  // namespace browser_agent::testing
