// The same locators through playwright-core and through ours. differential/ has the queries and the awkward pages.
#include <doctest/doctest.h>

#include <string>

#include "base/os/files.h"
#include "base/os/subprocess.h"
#include "base/text.h"
#include "cdp/browser.h"
#include "tests/agent/code_mode/scripting.h"
#include "tests/support/python_manual.h"

namespace browser_agent::testing {
namespace {

// Gives each element a number by which both sides can name it.
constexpr std::string_view numbering = R"(<script>{
    let next = 0;
    const number = (root) => root.querySelectorAll("*").forEach((element) => {
      element.setAttribute("data-number", next++);
      if (element.shadowRoot) number(element.shadowRoot);
    });
    number(document);
}</script>)";

}  // namespace

TEST_CASE_FIXTURE(Scripting, "locators match what Playwright's match, but for the differences in the manual") {
    const fs::path files = fs::path(PROJECT_ROOT) / "tests/agent/code_mode/differential";
    for (const std::string name : {"words.html", "roles.html", "shadows.html"})
        site.file("/" + name, {.body = read_file(files / name).append(numbering)});
    for (const char* path : {"library/string.html", "tutorial/index.html"})
        serve_python_manual(site, path, std::string(numbering));

    const Command playwright{
        {"node", files / "playwright.js", find_browser(options, resources.environment), site.url()},
        resources.environment};
    const CommandResult theirs = run_command(playwright, "", 64'000'000, progress);
    REQUIRE_MESSAGE(theirs.status == 0, theirs.errors);
    const Json report = parse_json(theirs.output).value();

    int agreeing_with_matches = 0;
    for (const Json& query : report["queries"]) {
        const std::string url = site.url("/" + text_at(query, "page"));
        if (driver().url() != url) go_to(url);
        const std::string source = text_at(query, "source");
        const std::string ours = value_of(fmt::format("return ({})(({})(tab))", text_at(report, "summarize"), source));
        const bool agrees = ours == to_text(query["summary"]);
        CHECK_MESSAGE(agrees != flag_at(query, "isKnownToDiffer"),
                      fmt::format("{}\nours:   {}\ntheirs: {}", source, shorten(ours, 300),
                                  shorten(to_text(query["summary"]), 300)));
        if (agrees && integer_at(query["summary"], "count") > 0) ++agreeing_with_matches;
    }
    CHECK(agreeing_with_matches >= 100);
}

}  // namespace browser_agent::testing
