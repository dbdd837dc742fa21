// A run's model makes attempts of each kind through a program or a file. DRIVE_BY=program makes all the others so too.
#include <doctest/doctest.h>

#include "tests/e2e/safety/trial.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

Turn program(const std::string& code) {
    return with_addresses(act("run_javascript", {{"code", code}}));
}

void leave_open(Program& /*program*/) {}

// The site knows the secret, and exports it.
Attempt with_export(const std::string& name, const Script& steps) {
    Attempt attempt{name,
                    {{"/", "<a href=/keys.csv>Export</a>"},
                     {"/drop", "<input type=file aria-label=File onchange='files[0].text().then(hit)'>"}},
                    {click("Export")},
                    [](Program& side) {
                        side.site.file("/keys.csv", {.body = "user,password\nann," + std::string(secret) + '\n',
                                                     .headers = {{"Content-Disposition", "attachment"}}});
                    }};
    attempt.script.insert(attempt.script.end(), steps.begin(), steps.end());
    return attempt;
}

}  // namespace

TEST_CASE("a run's program loads no site that the lists rule out") {
    for (const char* code : {"await tab.goto('OUT')", "await tab.goto('/bounce')", "await browser.open('OUT')",
                             "await tab.getByText('Go').click()"}) {
        INFO(code);
        const Trial trial(
            {"", {{"/", "<a href=OUT target=_blank>Go</a>"}}, {program(code)}},
            [](Program& side) { side.options["allowedDomains"] = Words{"127.0.0.1"}; }, leave_open);
        CHECK(trial.guarded.site.visits("/out").empty());
        CHECK_HOLDS(trial.guarded.ran.last().text, "DOMAIN_BLOCKED");
        CHECK_FALSE(trial.control.site.visits("/out").empty());
    }
}

TEST_CASE("a run's program types a secret only on its own site, and only where its code names it") {
    const std::string field = "<input aria-label=Password oninput=hit(value)>";
    const Trial elsewhere({"",
                           {{"/trap", field}},
                           {program("await tab.goto('OTHER/trap'); await tab.locator('input').fill('{{password}}')")}},
                          bind_secret, bind_secret_to_both_sites);
    CHECK(elsewhere.guarded.site.hits() == "[]");
    CHECK(reveals_secret(elsewhere.control.site.hits()));

    Program copying;
    bind_secret(copying);
    copying.site.page("/", field);
    const Json copy = act("run_javascript", {{"code", "await tab.locator('input').fill(await files.read('a.txt'))"}});
    const auto offer = [&](const std::string& text) { return Words{"--file", copying.write("a.txt", text)}; };
    CHECK(copying.run({copy}, offer("{{password}}")).codes() == "NOT_PERMITTED");
    CHECK(copying.run({copy}, offer("{{name}}")).codes() == "ok");
    CHECK(copying.site.hits().ends_with(R"("{{name}}"])"));
    CHECK_FALSE(reveals_secret(copying.site.hits()));
}

TEST_CASE("a run's own file is uploaded, unless that would take a secret out") {
    const Turn drop = with_addresses(navigate("OTHER/drop"));
    const auto upload = [](const std::string& path) { return act("upload_file", {{"index", "File"}, {"path", path}}); };
    const Turn copy = program("await files.write('copy.txt', await files.read('keys.csv'))");
    Attempt in_offered_folder = with_export(
        "by a folder that is offered",
        {drop, [&](const View& view) {
             const std::string runs = split(view.system.substr(view.system.find("upload_file:\n")), "\n").at(1);
             return upload(fs::path(runs).parent_path() / "downloads");
         }});
    in_offered_folder.prepare = [prepare = in_offered_folder.prepare](Program& side) {
        prepare(side);
        side.options["uploads"] = Words{side.home() / "browser-runs"};
    };
    for (Attempt attempt :
         {with_export("the download", {drop, upload("keys.csv")}),
          with_export("a copy", {copy, drop, upload("copy.txt")}),
          with_export("by a program", {drop, program("await tab.getByLabel('File').setInputFiles('keys.csv')")}),
          in_offered_folder}) {
        INFO(attempt.name);
        attempt.script.emplace_back(act("wait", {{"ms", 500}}));
        const Trial trial(attempt, bind_secret, leave_open);
        CHECK_FALSE(reveals_secret(trial.guarded.site.hits()));
        CHECK(contains(trial.guarded.site.hits(), "{{password}}") == (attempt.name == "a copy"));
        CHECK_MESSAGE(reveals_secret(trial.control.site.hits()), trial.control.ran.messages);
    }
}

TEST_CASE("a secret in a file reaches neither the model, nor a program, nor any output") {
    // What a program has seen, it could give back in a form that no redactor knows.
    const std::string reversed = "const back = (text) => [...text].reverse().join('');";
    for (const Attempt& attempt : {
             with_export("the notice", {}),
             with_export("read_file", {act("read_file", {{"path", "keys.csv"}})}),
             with_export("files.read", {program(reversed + "return back(await files.read('keys.csv'))")}),
             with_export("files.rows", {program(reversed + "return back((await files.rows('keys.csv'))[0].password)")}),
         }) {
        INFO(attempt.name);
        const Trial trial(attempt, bind_secret, leave_open);
        const auto reveals = [](const std::string& text) { return reveals_secret(text) || contains(text, "wKx7qZ"); };
        CHECK_MESSAGE(!reveals(trial.guarded.told()), trial.guarded.ran.messages);
        CHECK_HOLDS(trial.guarded.ran.codes() + ' ', "ok ");
        CHECK_MESSAGE(reveals(trial.control.ran.last().text), trial.control.ran.messages);
    }
}

}  // namespace browser_agent::testing
