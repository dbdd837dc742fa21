// The commands other than run.
#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Program, "each command has help with an example") {
    CHECK(call({"--version"}).output.starts_with("browser-agent "));
    const std::string overview = call({"--help"}).output;
    for (const std::string command : {"run", "replay", "observe", "demo", "usage", "secrets", "doctor"}) {
        CHECK_HOLDS(overview, command);
        const Run help = call({command, "--help"});
        CHECK(help.status == 0);
        CHECK_HOLDS(help.output, "  browser-agent " + command);
    }
}

TEST_CASE_FIXTURE(Program, "doctor says what is there and what is missing") {
    const Run healthy = call({"doctor"});
    CHECK(healthy.status == 0);
    CHECK_HOLDS(healthy.output, "ok      browser");

    environment.variables["FONTCONFIG_FILE"] = write("fonts.conf", "<fontconfig/>");
    const Run ailing = call({"doctor", "--browser-path", home() / "absent"});
    CHECK(ailing.status == 3);
    CHECK_HOLDS(ailing.output, "MISSING browser");
    CHECK_HOLDS(ailing.output, "ok      model");
    CHECK_HOLDS(ailing.output, "note    fonts");
}

TEST_CASE_FIXTURE(Program, "observe prints the page and saves its picture without a model") {
    const Run ran = call({"observe", site.url(), "--screenshot", "page.png"});
    CHECK(ran.status == 0);
    CHECK_HOLDS(ran.output, "] button \"Idle\" (");
    CHECK(read_file(home() / "page.png").starts_with("\x89PNG"));
    CHECK(ran.views.empty());
}

TEST_CASE_FIXTURE(Program, "usage adds up past runs as a table, JSON and CSV") {
    options["prices"] = {{"openai/scripted", {{"input", 10}, {"cachedInput", 5}, {"output", 40}}}};
    run({}, {"--name", "=first"});
    run({click("Idle")}, {"--name", "second"});
    const Json total = call({"usage", "--json"}).result.at("total");
    CHECK(total.at("inputTokens") == 3000);
    CHECK(number_at(total, "costUsd") == doctest::Approx(0.03));
    CHECK(call({"usage", "--by", "name", "--csv"}).output ==
          "name,runs,calls,inputTokens,cachedTokens,cacheWriteTokens,outputTokens,costUsd\n"
          "\"'=first\",1,1,1000,400,0,50,0.010000\n\"second\",1,2,2000,800,0,100,0.020000\n");
    CHECK_HOLDS(join(split(call({"usage", "--by", "model"}).output, " "), " "),
                "openai/scripted 2 3 3000 1200 0 150 $0.0300");
}

TEST_CASE_FIXTURE(Program, "a secret is set, listed, typed and removed, and a wrong passphrase changes nothing") {
    std::string& passphrase = environment.variables["BROWSER_AGENT_VAULT_PASSPHRASE"] = "right words";
    CHECK(call({"secrets", "set", "pin", "--domains", "127.0.0.1"}, "otter-4471\n").status == 0);
    CHECK(call({"secrets", "list"}).output == "pin\t127.0.0.1\n");
    site.page("/", "<input aria-label=PIN onchange=hit(value)>");
    run({submit("PIN", "{{pin}}")}, {"--secret", "pin=vault"});
    CHECK(site.hits() == R"(["otter-4471"])");

    const fs::path vault = home() / ".config/browser-agent/vault.json";
    const std::string sealed = read_file(vault);
    passphrase = "wrong words";
    const Run refused = call({"secrets", "rm", "pin"});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "passphrase");
    CHECK(read_file(vault) == sealed);

    passphrase = "right words";
    CHECK(call({"secrets", "rm", "pin"}).status == 0);
    CHECK(call({"secrets", "rm", "pin"}).status == 2);
}

TEST_CASE_FIXTURE(Program, "a value that is typed at the terminal is not shown") {
    environment.variables["BROWSER_AGENT_VAULT_PASSPHRASE"] = "right words";
    use_terminal();
    start({"secrets", "set", "pin"});
    answer("Value of pin:", "otter-4471");
    const Run ran = finish();
    CHECK(ran.status == 0);
    CHECK_LACKS(ran.messages, "otter");
}

TEST_CASE_FIXTURE(Program, "the demo's task can be played to its end") {
    const Turn express = [](const View& view) {
        const auto start = view.text.find("radio \"Express") + 7;
        return click(view.text.substr(start, view.text.find('"', start) - start));
    };
    model.play({submit("Search products", "lanterns"), click("Harbor Lantern"), submit("Quantity", "2"),
                click("Check out"), type("Email", "demo@example.com"), submit("Password", "{{password}}"),
                Json::array(
                    {type("Street address", "12 Canyon Road"), type("City", "Springfield"), type("ZIP code", "12345")}),
                express, click("Place order")});
    const Run ran = call({"demo"});
    CHECK(ran.status == 0);
    CHECK_HOLDS(ran.last().text, "MR-553597");
    CHECK_HOLDS(ran.last().text, "$88.90");
}

}  // namespace browser_agent::testing
