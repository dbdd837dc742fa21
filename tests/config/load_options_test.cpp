#include "config/load_options.h"

#include <set>

#include "config/option_table.h"
#include "tests/base/failure.h"
#include "tests/config/user_setup.h"

namespace browser_agent {
namespace {

TEST_CASE_FIXTURE(UserSetup, "options: each source beats the one before") {
    CHECK(load().max_steps == 50);
    write(".config/browser-agent/config.json", R"({"maxSteps": 1, "name": "kept"})");
    CHECK(load().max_steps == 1);
    CHECK(load_file(R"({"maxSteps": 2})").max_steps == 2);
    environment.variables["BROWSER_AGENT_MAX_STEPS"] = "3";
    CHECK(load().max_steps == 3);
    sources.flags["maxSteps"] = "4";
    CHECK(load().max_steps == 4);
    CHECK(load().name == "kept");
}

TEST_CASE_FIXTURE(UserSetup, "options: a file is read as editors save it") {
    CHECK(load_file("\xEF\xBB\xBF{\r\n  // Few.\r\n  \"maxSteps\": 5\r\n}\r\n").max_steps == 5);
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string_view(R"({"maxSteps": 6})")) utf16 += {c, '\0'};
    CHECK(load_file(utf16).max_steps == 6);
    CHECK(load_file(" \n").max_steps == 50);
}

TEST_CASE_FIXTURE(UserSetup, "options: a file that cannot be used says why") {
    CHECK_FAILS(load_file(R"({"maxStep": 5})"), R"(no option "maxStep". Did you mean "maxSteps"?)");
    CHECK_FAILS(load_file(R"({"viewport": {"widht": 800, "height": 600}})"), R"(Did you mean "width"?)");
    CHECK_FAILS(load_file("[]"), "one JSON object");
    CHECK_FAILS(load_file("{"), "given.json is not valid JSON");
    CHECK_FAILS(load_file(R"({"version": 2, "later": true})"), "newer browser-agent");
    sources.file = home.path() / "absent.json";
    CHECK_FAILS(load(), "absent.json");
}

TEST_CASE_FIXTURE(UserSetup, "options: a bad value is reported under the name that it was given by") {
    CHECK_FAILS(load_file(R"({"maxSteps": 1.5})"), "given.json: maxSteps must be a whole number");
    environment.variables["BROWSER_AGENT_MAX_STEPS"] = "0";
    CHECK_FAILS(load(), "BAD_INPUT: BROWSER_AGENT_MAX_STEPS must be");
    sources.flags["maxSteps"] = "many";
    CHECK_FAILS(load(), "BAD_INPUT: --max-steps must be");
}

TEST_CASE_FIXTURE(UserSetup, "options: each kind of value is checked") {
    for (const char* file : {R"({"headless": "maybe"})", R"({"viewport": "100x100"})", R"({"viewport": "800"})",
                             R"({"timeout": -1})", R"({"logLevel": "loud"})", R"({"name": 1})", R"({"uploads": [1]})",
                             R"({"outputSchema": [1]})", R"({"tools": [{"name": "a"}]})",
                             R"({"tools": [{"name": "a", "command": ["a"]}, {"name": "a", "command": ["b"]}]})"}) {
        INFO(std::string(file));
        CHECK_FAILS(load_file(file), "BAD_INPUT");
    }
}

TEST_CASE_FIXTURE(UserSetup, "options: text from a flag is read as each kind of value") {
    sources.flags = {{"headless", "No"},    {"viewport", "800X600"},      {"timeout", "1.5"},
                     {"useVision", "true"}, {"uploads", R"(["a", "b"])"}, {"logLevel", "WARN"}};
    sources.flags["outputSchema"] = write("schema.json", R"({"type": "string"})").string();
    const Options options = load();
    CHECK_FALSE(options.headless);
    CHECK(options.viewport == Size{800, 600});
    CHECK(options.timeout == 1500ms);
    CHECK(options.use_vision == VisionMode::Always);
    CHECK(join(options.uploads, " ") == "a b");
    CHECK(options.log_level == LogLevel::Warn);
    CHECK(options.output_schema["type"] == "string");
}

TEST_CASE_FIXTURE(UserSetup, "options: a backend that is named beats cdpUrl and headless") {
    CHECK(backend_of(load()) == BackendKind::Headless);
    CHECK(backend_of(load_file(R"({"headless": false})")) == BackendKind::Window);
    CHECK(backend_of(load_file(R"({"cdpUrl": "auto"})")) == BackendKind::Attached);
    CHECK(load_file(R"({"backend": "attached"})").cdp_url == "auto");
    const Options own = load_file(R"({"backend": "window", "cdpUrl": "auto", "userDataDir": "theirs"})");
    CHECK_FALSE(own.headless);
    CHECK(own.cdp_url.empty());
    CHECK(own.user_data_dir.empty());
    CHECK_FAILS(load_file(R"({"backend": "firefox"})"), "attached");
}

TEST_CASE("options: every option has a flag and a variable of its own") {
    std::set<std::string> spellings;
    for (const auto& group : option_table()) {
        for (const auto& option : group.options) {
            CHECK_MESSAGE(spellings.insert(option.flag()).second, option.name);
            CHECK_MESSAGE(spellings.insert(option.variable()).second, option.name);
        }
    }
    CHECK(spellings.contains("page-extraction-llm"));
    CHECK(spellings.contains("BROWSER_AGENT_USE_DOM"));
}

}  // namespace
}  // namespace browser_agent
