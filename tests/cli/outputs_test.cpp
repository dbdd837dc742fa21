#include <doctest/doctest.h>

#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

struct Outputs : Program {
    Outputs() { write("jobs.csv", "task\nLook\n"); }

    // Each of these ends in the flag or verb that takes an output's path.
    [[nodiscard]] std::vector<Words> commands() const {
        return {{"run", "Look", "--save-storage-state"},
                {"run", "Look", "--save-flow"},
                {"run", "Look", "--events"},
                {"batch", "jobs.csv", "--results", "out.jsonl", "--csv"},
                {"observe", site.url(), "--screenshot"},
                {"login", site.url(), "--save-storage-state"},
                {"mcp", "--save-storage-state"},
                {"report", "folder", "--output"},
                {"tab", "screenshot"}};
    }

    void check_refused(const Words& words, const std::string& message) {
        CAPTURE(join(words, " "));
        const Run ran = call(words);
        CHECK(ran.status == 2);
        CHECK_HOLDS(ran.messages, message);
    }
};

TEST_CASE_FIXTURE(Outputs, "outputs: none goes over a file of another kind") {
    for (const std::string content : {R"({"name": "mine", "cookies": []})", "# Notes\n", "[]", "<!doctype html><p>",
                                      R"({"version": 1, "task": "Look", "steps": [], "success": true})",
                                      "127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\ts1\n"}) {
        const std::string file = write("mine", content);
        for (Words words : commands()) {
            words.emplace_back("mine");
            check_refused(words, "would write over mine");
        }
        CHECK(read_file(file) == content);
    }
    CHECK(site.visits("/").empty());
}

TEST_CASE_FIXTURE(Outputs, "outputs: none shares its path, by any spelling or link") {
    fs::create_directory_symlink(".", home() / "here");
    fs::create_symlink("new", home() / "link");
    for (const std::string other : {"new", "./new", "here/new", "absent/../new", "link"})
        check_refused({"run", "Look", "--save-flow", "new", "--events", other}, "are the same file");
    CHECK_FALSE(fs::exists(home() / "new"));

    fs::create_hard_link(write("input", "{}"), home() / "twin");
    for (const std::string flag : {"--config", "--output-schema", "--vault-file", "--upload", "--save-flow"})
        check_refused({"run", "Look", flag, "input", "--save-storage-state", "twin"}, "are the same file");
    check_refused({"batch", "jobs.csv", "--results", "out", "--events", "out"}, "are the same file");
    check_refused({"batch", "jobs.csv", "--results", "out", "--csv", "out.pending"}, "are the same file");
    check_refused({"run", "Look", "--save-flow", "stderr"}, "are the same file");
    check_refused({"run", "Look", "--save-flow", "runs", "--output-dir", "runs/today"}, "needs it as a folder");
}

TEST_CASE_FIXTURE(Outputs, "outputs: each goes over one of its own kind, which keeps its mode and its link") {
    const auto write_all_kinds = [&] {
        const Run ran = run({}, {"--save-flow", "flow", "--events", "events", "--save-storage-state", "login"});
        REQUIRE_MESSAGE(ran.status == 0, ran.messages);
        CHECK(call({"report", text_at(ran.result, "runDir"), "--output", "report"}).status == 0);
        CHECK(call({"observe", site.url(), "--screenshot", "picture"}).status == 0);
        const Run batch = call({"batch", "jobs.csv", "--results", "out.jsonl", "--resume", "--csv", "table"});
        CHECK_MESSAGE(batch.status == 0, batch.messages);
    };
    const Words names{"flow", "events", "login", "report", "picture", "table"};
    for (const std::string& name : names) fs::create_symlink(name + ".real", home() / name);
    write_all_kinds();
    for (const std::string& name : names) fs::permissions(home() / name, fs::perms(0640));
    site.page("/", "<script>document.cookie = 'sid=s1'</script>");
    write_all_kinds();
    CHECK_HOLDS(read_file(home() / "login.real"), "s1");
    for (const std::string& name : names) {
        CHECK_MESSAGE(fs::is_symlink(home() / name), name);
        CHECK_MESSAGE(fs::status(home() / name).permissions() == fs::perms(0640), name);
    }
}

TEST_CASE_FIXTURE(Outputs, "outputs: a report follows no link in the run's folder") {
    run();
    fs::create_symlink(write("mine", "Notes"), run_folder() / "report.html");
    CHECK(call({"report", run_folder()}).status == 0);
    CHECK(read_file(home() / "mine") == "Notes");
}

TEST_CASE_FIXTURE(Outputs,
                  "outputs: a run's files are private, and a folder that is made for them is hidden from git") {
    const Run ran = run({}, {"--save-flow", "browser-runs/flows/look.json", "--record-video"});
    CHECK(fs::status(text_at(ran.result, "runDir")).permissions() == fs::perms::owner_all);
    CHECK(fs::status(text_at(ran.result, "videoPath")).permissions() == fs::perms(0600));
    for (const char* folder : {"browser-runs", "browser-videos"})
        CHECK(read_file(home() / folder / ".gitignore") == "*\n");
    CHECK(run({}, {"--output-dir", "."}).status == 0);
    CHECK_FALSE(fs::exists(home() / ".gitignore"));
}

TEST_CASE_FIXTURE(Outputs, "outputs: a download that gave no file is in the result and ends the messages") {
    site.file("/export", {.body = "a,b",
                          .headers = {{"Content-Type", "text/csv"},
                                      {"Content-Encoding", "gzip"},
                                      {"Content-Disposition", "attachment; filename=export.csv"}}});
    site.page("/", "<a href=/export>Export</a>");
    const Run ran = run({click("Export")});
    CHECK(ran.result.at("downloads").empty());
    CHECK(to_text(ran.result.at("unfinishedDownloads")) == R"([{"name":"export.csv","reason":"it broke off"}])");
    CHECK_MESSAGE(ran.messages.ends_with("1 download did not finish: \"export.csv\" (it broke off).\n"), ran.messages);
}

}  // namespace
}  // namespace browser_agent::testing
