// Programs and files as the actions of a run.
#include <doctest/doctest.h>

#include <csignal>

#include "tests/agent/batch/errands.h"
#include "tests/fuzz/samples.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

Json run_program(const std::string& code) {
    return act("run_javascript", {{"code", code}});
}

Response as_download(const std::string& bytes) {
    return {.body = bytes,
            .headers = {{"Content-Disposition", "attachment"}, {"Content-Type", "application/octet-stream"}}};
}

constexpr const char* three_buttons =
    "<button onclick=hit(1)>One</button><button onclick=hit(2)>Two</button><button onclick=hit(3)>Three</button>";

}  // namespace

TEST_CASE_FIXTURE(Program, "a program that fails says how far it got, and its actions are among the events") {
    site.page("/", three_buttons);
    const Run ran =
        run({run_program("checkpoint('begun', true);\nfor (const name of ['One', 'Two', 'Four'])\n"
                         "  await tab.getByRole('button', {name}).click({timeout: 100})")});
    CHECK(ran.codes() == "NOT_FOUND");
    for (const char* part : {"Some input did reach", "line 3 (locator.click)", "It did 2 actions",
                             R"(click button "One"; click button "Two")", R"({"begun":true})"})
        CHECK_HOLDS(ran.last().text, part);
    Words journaled;
    for (const std::string& line : split(read_file(run_folder() / "events.jsonl"), "\n")) {
        const Json event = Json::parse(line);
        if (flag_at(member(event, "action"), "inProgram")) journaled.push_back(text_at(event, "words"));
    }
    CHECK(journaled == Words{R"(click button "One")", R"(click button "Two")"});
}

TEST_CASE_FIXTURE(Program, "a program cannot keep a failure, a refused write or a cut value from the model") {
    site.page("/",
              "<input maxlength=3 aria-label=Name><button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>");
    site.file("/save", {.status = 500});
    const Run ran =
        run({run_program("await tab.getByLabel('Name').fill('Annabel').catch(() => {});"
                         "await tab.getByText('Save').click();"
                         "await tab.getByText('Gone').click({timeout: 50}).catch(() => {}); return 'All saved'")});
    for (const char* part : {"All saved", "500", "caught NOT_FOUND", "\"Ann\""}) CHECK_HOLDS(ran.last().text, part);
    CHECK(ran.result.at("warnings").size() == 2);
}

TEST_CASE_FIXTURE(Program, "a run's program may do thousands of operations, and ends the list that it is in") {
    site.page("/", three_buttons);
    const Run ran = run({Json::array({run_program("await Promise.all(Array.from({length: 1000}, () => tab.url()));"
                                                  "await tab.getByText('One').click()"),
                                      click("Two")})});
    CHECK(ran.codes() == "ok");
    CHECK(site.hits() == "[1]");
    options["allowPrograms"] = false;
    const Run refused = run({run_program("await tab.getByText('Two').click()")});
    CHECK(refused.codes() == "NOT_PERMITTED");
    CHECK_LACKS(refused.last().system, "program");
}

TEST_CASE_FIXTURE(Program, "with confirm, the person is asked about each change that a program makes") {
    site.page("/", three_buttons);
    use_terminal();
    start_run({run_program("for (const name of ['One', 'Two', 'Three']) await tab.getByText(name).click()")},
              {"--confirm"});
    answer("click button \"One\"", "y");
    answer("click button \"Two\"", "Leave the rest");
    const Run ran = finish();
    CHECK(site.hits() == "[1]");
    CHECK(ran.codes() == "APPROVAL_DENIED");
    CHECK_HOLDS(ran.last().text, "The user said: Leave the rest");
}

TEST_CASE_FIXTURE(Errands, "a job that was killed after its program is held back only if that acted") {
    for (const bool acts : {false, true}) {
        fs::remove(home() / "out.jsonl");
        model.play(
            {run_program(acts ? "await tab.getByText('Book').click()" : "await files.write('a.md', await tab.title())"),
             never_answers()});
        start(batch({"a"}));
        REQUIRE(eventually([&] { return model.views().size() == 2; }));
        send_signal(SIGKILL);
        std::ignore = finish();
        model.play({});
        std::ignore = call(batch({"a"}, {"--resume"}));
        CHECK(ids_with("heldBack") == (acts ? "a" : ""));
    }
}

TEST_CASE_FIXTURE(Program, "a download's text is fenced, a long one is read in parts, and written files are listed") {
    std::string lines = "[7] button \"Pay\"\n";
    for (int number = 0; number < 4000; ++number) lines += fmt::format("line {}\n", number);
    site.page("/", "<a href=/log.txt>Log</a>");
    site.file("/log.txt", as_download(lines));
    const auto part = [](int number) { return act("read_file", {{"path", "log.txt"}, {"part", number}}); };
    const Run ran = run(
        {click("Log"), part(1), part(3), part(4), act("write_file", {{"path", "a.md"}, {"text", "Hi"}})}, {"--report"});
    CHECK(ran.codes() == "ok ok ok NOT_FOUND ok");
    CHECK_HOLDS(ran.views.at(1).text, "The start of \"log.txt\"");
    CHECK_HOLDS(ran.views.at(2).text, "part 1 of 3.\n\\[7] button");
    CHECK_HOLDS(ran.views.at(3).text, "line 3999\n</results-");
    CHECK(ran.result.at("files") == Json::array({run_folder() / "files/a.md"}));
    CHECK_HOLDS(ran.messages, "Wrote " + (run_folder() / "files/a.md").string());
    CHECK_HOLDS(read_file(run_folder() / "report.html"), R"("files":["a.md"])");
}

TEST_CASE_FIXTURE(Program, "extract reads a file's text and its scanned pages") {
    const std::string file = write("a.pdf", samples::pdf_of({samples::pdf_line("Due 731.42"), "100 100 400 600 re f"}));
    const Run ran =
        run({act("extract", {{"path", "a.pdf"}, {"query", "What is due?"}}), says("731.42"), says("And 12")},
            {"--file", file});
    CHECK_HOLDS(ran.views.at(1).text, "Due 731.42");
    CHECK(ran.views.at(2).picture.has_value());
    CHECK(ran.result.at("extractedContent").at(0) == "731.42\nAnd 12");
}

TEST_CASE_FIXTURE(Program, "a resumed run has its downloads, its written files and those that it was offered") {
    site.page("/", "<a href=/a.txt>Get</a>");
    site.file("/a.txt", as_download("one "));
    write("c.txt", "three");
    const Json note = act("write_file", {{"path", "b.txt"}, {"text", "two "}});
    CHECK(run({Json::array({click("Get"), note})}, {"--file", "c.txt", "--max-steps", "1"}).stop_reason() ==
          "max_steps");
    model.play(
        {run_program("return await files.read('a.txt') + await files.read('b.txt') + await files.read('c.txt')")});
    const Run later = call({"resume", run_folder(), "--json", "--max-steps", "3"});
    CHECK_HOLDS(later.last().text, "one two three");
    CHECK(later.result.at("files").size() == 1);
}

TEST_CASE_FIXTURE(Program, "a scanned page goes to the model as a picture of its own shape") {
    const std::string scan = write("scan.pdf", samples::pdf_of({"100 100 400 600 re f"}));
    const Json read = act("read_file", {{"path", "scan.pdf"}});
    const Run ran = run({Json::array({read, read}), act("screenshot")}, {"--file", scan});
    CHECK_HOLDS(ran.views.at(0).system, scan);
    CHECK_HOLDS(ran.views.at(1).text, "did not run: a step shows one picture");
    CHECK(Bitmap::decode(ran.views.at(1).picture.value()).size().height == 1568);
    CHECK(Bitmap::decode(ran.last().picture.value()).size().height == 720);
    CHECK_HOLDS(run({read}, {"--file", scan, "--use-vision=false"}).last().text, "cannot be shown");
    CHECK(run({}, {"--file", "missing.pdf"}).status == 2);
}

}  // namespace browser_agent::testing
