// Runs whose streams, disk or folders cannot be written.
#include <doctest/doctest.h>
#include <unistd.h>

#include <string>

#include "tests/support/built_program.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

struct Hardship : Program {
    // In the shell's code, "$@" is the program with its arguments.
    CommandResult run_from_shell(const std::string& code, const Words& flags = {}) {
        model.play({});
        Command command{{"env", "-C", home(), "sh", "-c", code, "sh", built_program(), "run", "Look.", "--json",
                         "--config", write("options.json", to_text(options))},
                        environment};
        command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
        return run_command(command, "", max_file_bytes, Progress(3min));
    }

    [[nodiscard]] std::string saved_answer() const {
        return text_at(Json::parse(read_file(run_folder() / "result.json")), "result");
    }
    void check_events_are_whole() const {
        for (const std::string& line : split(read_file(run_folder() / "events.jsonl"), "\n"))
            CHECK_MESSAGE(parse_json(line), line);
    }
};

// Without this right, root is held to a folder's mode as anyone is.
std::string as_a_user() {
    return geteuid() == 0 ? R"(exec setpriv --inh-caps=-all --bounding-set=-dac_override "$@")" : R"(exec "$@")";
}

}  // namespace

TEST_CASE_FIXTURE(Hardship, "no file takes the place of a standard stream that is closed") {
    before_browser("readlink /proc/$PPID/fd/0 /proc/$PPID/fd/1 /proc/$PPID/fd/2 >streams");
    CHECK(run_from_shell(R"(exec "$@" <&- >&- 2>&-)").status == 0);
    CHECK(read_file(home() / "streams") == "/dev/null\n/dev/null\n/dev/null\n");
    CHECK(saved_answer() == "Finished");
    check_events_are_whole();
}

TEST_CASE_FIXTURE(Hardship, "a result that stdout cannot take is an error, and is kept on disk") {
    const CommandResult ran = run_from_shell(R"(exec "$@" >/dev/full)");
    CHECK(ran.status == 2);
    CHECK_HOLDS(ran.errors, "Cannot write to stdout: No space left on device.");
    CHECK(saved_answer() == "Finished");
}

TEST_CASE_FIXTURE(Hardship, "a run whose files do not fit prints its result, and names no file that is not there") {
    before_browser(R"sh(ulimit -S -f "$(ulimit -H -f)")sh");
    const CommandResult ran = run_from_shell(R"(ulimit -S -f 1; exec "$@")", {"--record-video"});
    CHECK(ran.status == 0);
    CHECK_HOLDS(ran.errors, "File too large");
    const Json result = Json::parse(ran.output);
    CHECK(text_at(result, "result") == "Finished");
    CHECK(text_at(result, "videoPath").empty());
    CHECK(text_at(result, "finalScreenshot").empty());
    for (const fs::path& file : fs::directory_iterator(home() / "browser-videos"))
        CHECK(file.filename() == ".gitignore");
    CHECK(std::distance(fs::directory_iterator(run_folder()), {}) == 1);
    check_events_are_whole();
}

TEST_CASE_FIXTURE(Hardship, "no room for the browser's profile is an error that names TMPDIR") {
    const CommandResult ran = run_from_shell(R"(ulimit -S -f 0; exec "$@")");
    CHECK(ran.status == 2);
    CHECK_HOLDS(text_at(Json::parse(ran.output), "result"), "set TMPDIR to another folder");
    CHECK(fs::is_empty(temporary_directory()));
}

TEST_CASE_FIXTURE(Hardship, "a read-only folder is refused before the model is called") {
    make_directories(home() / "locked");
    fs::permissions(home() / "locked", fs::perms::owner_read | fs::perms::owner_exec);
    for (const auto& [flag, name] :
         {std::pair{"--output-dir=locked", "--output-dir"}, {"--record-video=locked", "recordVideo"}}) {
        const CommandResult ran = run_from_shell(as_a_user(), {flag});
        CHECK(ran.status == 2);
        CHECK_HOLDS(ran.errors, "Permission denied");
        CHECK_HOLDS(ran.errors, name);
        CHECK(model.views().empty());
    }
}

}  // namespace browser_agent::testing
