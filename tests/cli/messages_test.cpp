// What a user is told when something is missing or wrong.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

void check_one_message(const Run& run, int status, const Words& parts) {
    CHECK_MESSAGE(run.status == status, run.messages);
    const auto start = run.messages.find("Error: ");
    REQUIRE(start != std::string::npos);
    CHECK(start == run.messages.rfind("Error: "));
    for (const std::string& part : parts) CHECK_HOLDS(run.messages.substr(start), part);
}

}  // namespace

TEST_CASE_FIXTURE(Program, "a wrong command line or file gives one message with the remedy, before any model call") {
    struct Mistake {
        Words arguments;
        Words message;
    };
    const std::vector<Mistake> mistakes{
        {{"fly"}, {"no command \"fly\"", "observe"}},
        {{"run"}, {"run --help"}},
        {{"run", "Buy", "tea"}, {"in quotes"}},
        {{"run", "Look", "--max-step", "3"}, {"--max-steps?"}},
        {{"run", "Look", "--max-steps", "many"}, {"--max-steps"}},
        {{"run", "Look", "--viewport", "10x10"}, {"320"}},
        {{"run", "Look", "--config", "absent.json"}, {"absent.json"}},
        {{"run", "Look", "--config", write("typo.json", R"({"maxStep": 3})")}, {"typo.json", "maxSteps"}},
        {{"run", "Look", "--upload", "absent.pdf"}, {"absent.pdf"}},
        {{"run", "Look", "--confirm"}, {"terminal"}},
        {{"run", "Look", "--max-cost", "1"}, {"--prices"}},
        {{"run", "Look", "--secret", "pin=env:UNSET@shop.localhost"}, {"UNSET"}}};
    for (const Mistake& mistake : mistakes) {
        INFO(join(mistake.arguments, " "));
        const Run ran = call(mistake.arguments);
        check_one_message(ran, 2, mistake.message);
        CHECK(ran.output.empty());
        CHECK(ran.views.empty());
    }
}

TEST_CASE_FIXTURE(Program, "a browser that is missing or does not start is named, with the remedy") {
    check_one_message(run({}, {"--browser-path", home() / "absent"}), 3, {"absent", "--browser-path"});
    check_one_message(run({}, {"--browser-path", write_script("broken", "echo Out of order >&2")}), 3,
                      {"Out of order", "--browser-path"});
    make_directories(home() / "bin");
    fs::create_symlink(environment.find_program("env").value(), home() / "bin/env");
    environment.variables["PATH"] = home() / "bin";
    check_one_message(run(), 3, {"apt install"});
}

TEST_CASE_FIXTURE(Program, "a missing key names its variable") {
    environment.variables["https_proxy"] = site.url();  // No request may leave this machine, even if the check fails.
    check_one_message(run({}, {"--model", "anthropic"}), 3, {"ANTHROPIC_API_KEY", "--model local"});
}

TEST_CASE_FIXTURE(Program, "a refused key ends the run at once, and is not shown") {
    const Run ran =
        run({Response{.body = R"({"error": {"message": "Unknown key key-of-the-scripted-model"}})", .status = 401}});
    check_one_message(ran, 3, {"Unknown key", "OPENAI_API_KEY"});
    CHECK(ran.views.size() == 1);
    CHECK_LACKS(ran.output + ran.messages + written(), "key-of-the-scripted-model");
}

TEST_CASE_FIXTURE(Program, "a model that cannot be reached is named, with the remedy") {
    // The server speaks no TLS, so no connection is made.
    const std::string address = "https" + model.url().substr(4);
    const Run ran = run({}, {"--base-url", address});
    check_one_message(ran, 3, {"127.0.0.1", "--base-url"});
    CHECK(ran.stop_reason() == "error");
}

TEST_CASE_FIXTURE(Program, "a passing fault of the model's server costs no step") {
    const Response busy{.status = 503, .headers = {{"Retry-After", "0"}}};
    CHECK(run({busy, done()}, {"--max-steps", "1", "--max-failures", "1"}).status == 0);
}

}  // namespace browser_agent::testing
