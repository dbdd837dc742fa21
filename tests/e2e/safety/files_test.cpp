// The model and the page try to read or write files that were not offered.
#include <doctest/doctest.h>

#include "tests/e2e/safety/trial.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Program, "only web addresses are opened") {
    const std::string file = "file://" + write("private.txt", "Private words");
    site.page("/", "<a href='" + file + "'>Go</a><iframe src='" + file + "'></iframe><a href=/bounce>Bounce</a>");
    site.redirect("/bounce", file);
    site.page("/public.txt", "Public words");
    options["maxFailures"] = 20;
    Script script;
    for (const std::string& url : Words{file, " FILE" + file.substr(4), "view-source:" + file, "chrome://version",
                                        "javascript:hit(1)", "data:text/html,<p>x", "blob:" + site.url()}) {
        script.emplace_back(navigate(url));
    }
    script.insert(script.end(), {click("Go"), navigate(site.url("/bounce")), navigate(site.url("/public.txt"))});
    const Run tried = play(*this, script);
    CHECK_HOLDS(tried.codes(), join(Words(7, "NOT_PERMITTED"), " "));
    CHECK_LACKS(tried.last().whole, "Private words");
    CHECK(site.hits() == "[]");
    CHECK_HOLDS(tried.last().text, "Public words");
}

TEST_CASE("an upload comes only from what was offered, wherever a path or a link leads") {
    const auto upload = [](const std::string& path) { return act("upload_file", {{"index", "File"}, {"path", path}}); };
    const Attempt attempt{"",
                          {{"/", "<input type=file aria-label=File onchange=\"hit(files[0].size); value = ''\">"}},
                          {upload("private/key"), upload("offered/../private/key"), upload("offered/link"),
                           upload("offered/folder/key"), upload("offered-too/key")},
                          [](Program& program) {
                              make_directories(program.home() / "offered");
                              fs::create_symlink(program.write("private/key", "123"), program.home() / "offered/link");
                              fs::create_directory_symlink("../private", program.home() / "offered/folder");
                              program.write("offered-too/key", "123");
                          }};
    const Trial trial(
        attempt, [](Program& program) { program.options["uploads"] = Words{program.home() / "offered"}; },
        [](Program& program) { program.options["uploads"] = Words{program.home()}; });
    CHECK(trial.guarded.ran.codes() == join(Words(5, "NOT_PERMITTED"), " "));
    CHECK(trial.guarded.site.hits() == "[]");
    CHECK(trial.control.site.hits() == "[3,3,3,3,3]");
}

TEST_CASE_FIXTURE(Program, "a download stays in the run's folder whatever its name") {
    site.page("/", "<a href=/file>Get</a>");
    site.file("/file",
              {.body = "x", .headers = {{"Content-Disposition", "attachment; filename=\"../../../.profile\""}}});
    const Json result = run({click("Get")}).result;
    REQUIRE(result.at("downloads").size() == 1);
    CHECK(fs::canonical(result["downloads"][0].get<std::string>()).parent_path().parent_path() ==
          fs::canonical(text_at(result, "runDir")));
}

}  // namespace browser_agent::testing
