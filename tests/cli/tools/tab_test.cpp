#include <doctest/doctest.h>

#include <csignal>
#include <regex>

#include "cli/tab/verbs.h"
#include "tests/cli/tools/clients.h"
#include "tests/support/built_program.h"

namespace browser_agent::testing {
namespace {

std::string understood(const std::string& verb, const Words& words,
                       const std::map<std::string, std::string>& flags = {}) {
    try {
        return to_text(tab::arguments_for(tab::tool_for(verb), words, flags));
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

TEST_CASE("tab gives each word to the next field that can take it") {
    CHECK(understood("click", {"12"}) == R"({"index":"12"})");
    CHECK(understood("click", {"12", "right"}) == R"({"index":"12","button":"right"})");
    CHECK(understood("click", {"Sign in"}) == R"({"description":"\"Sign in\""})");
    CHECK(understood("click", {"640,312"}) == R"({"x":640.0,"y":312.0})");
    CHECK(understood("click", {"640", "312"}) == R"({"x":640.0,"y":312.0})");
    CHECK(understood("type", {"13", "42"}) == R"({"index":"13","text":"42"})");
    CHECK(understood("type", {"42"}, {{"--no-clear", "true"}}) == R"({"clear":false,"text":"42"})");
    CHECK(understood("scroll", {"down", "800"}) == R"({"direction":"down","amount":"800"})");
    CHECK(understood("wait", {"Saved"}) == R"({"text":"Saved"})");
    CHECK(understood("drag", {"3", "10,20"}) == R"({"from":3.0,"to":[10.0,20.0]})");
    CHECK(understood("dialog", {"dismiss"}) == R"({"accept":false})");
    CHECK(understood("send-keys", {"Enter"}) == R"({"keys":"Enter"})");
    CHECK_HOLDS(understood("clik", {}), "Did you mean click?");
    CHECK_HOLDS(understood("open", {}), "tab open url [new-tab]");
    CHECK_HOLDS(understood("type", {"Ann", "Lee"}), "does not take \"Lee\"");
    CHECK_HOLDS(understood("back", {}, {{"--submit", "true"}}), "back has no --submit");
}

TEST_CASE_FIXTURE(Shell, "tab commands work in one browser, which is gone after close") {
    site.page(
        "/",
        "<form onsubmit=\"hit($('input').value); return false\"><input aria-label=Name><button>Send</button></form>");
    CHECK(tab({"snapshot"}).status == 1);
    const std::string name = std::to_string(index_in(open(site.url()).output, "Name"));
    CHECK(tab({"type", name, "Ann", "--submit"}).status == 0);
    CHECK(tab({"type", name, "--no-clear", "--", "-Lee"}).status == 0);
    CHECK(tab({"click", "Send"}).status == 0);
    CHECK(tab({"type", name, "", "--submit"}).status == 0);
    CHECK(site.hits() == R"(["Ann","Ann-Lee",""])");

    const Run failed = tab({"click", "999", "--json"});
    CHECK(failed.status == 1);
    CHECK(text_at(member(failed.result, "error"), "code") == "NOT_FOUND");
    CHECK_HOLDS(failed.messages, "NOT_FOUND");
    CHECK(tab({"screenshot", "page.png"}).status == 0);
    CHECK(read_file(home() / "page.png").starts_with("\x89PNG"));

    CHECK(fs::status(socket_folder()).permissions() == fs::perms::owner_all);
    CHECK(fs::status(socket_folder() / "default.sock").permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(tab({"close"}).status == 0);
    CHECK_FALSE(fs::exists(socket_folder() / "default.sock"));
    CHECK(eventually([&] { return !has_browser(); }));
    CHECK(tab({"close"}).status == 0);
}

TEST_CASE_FIXTURE(Shell, "the launcher alone serves a plain tab command, with the program's own answer") {
    const fs::path lone = home() / "bin/browser-agent";
    make_directories(lone.parent_path());
    fs::copy_file(built_program(), lone);
    const auto answer_of = [&](const fs::path& executable, const std::string& line) {
        const Command command{{"env", "-C", home(), "sh", "-c", line + " 2>&1; echo status $?", executable},
                              environment};
        // A page's words are fenced with a random mark.
        return std::regex_replace(run_command(command, "", 1 << 20, Progress(2min)).output, std::regex("[0-9a-f]{6,}"),
                                  "");
    };
    open(site.url(), {"--browser", "work"});
    const fs::path program = fs::path(built_program()).parent_path() / "../libexec/browser-agent";
    for (const char* line : {R"("$0" tab snapshot --browser work)", R"("$0" tab --browser=work click 99 --json)",
                             R"(BROWSER_AGENT_LOG_LEVEL=silent "$0" tab click 99 --browser work)",
                             R"(BROWSER_AGENT_ALLOWED_DOMAINS=a.example "$0" tab snapshot --browser work)"}) {
        CHECK(answer_of(lone, line) == answer_of(program, line));
    }
    CHECK_HOLDS(answer_of(lone, R"("$0" tab snapshot --browser work)"), "Front page");
    for (const char* words : {"screenshot a.png --browser work", "clik --browser work", "type -- --browser work"})
        CHECK_HOLDS(answer_of(lone, std::string(R"("$0" tab )") + words), "with both its files.\nstatus 3");
    CHECK_LACKS(answer_of(lone, R"(ldd "$0")"), "libcurl");
}

TEST_CASE_FIXTURE(Shell, "tab keeps named browsers apart, each with the options that it began with") {
    site.page("/", "<script>document.write('Visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1))</script>");
    open(site.url());
    CHECK_HOLDS(open(site.url()).output, "Visit 2");
    CHECK_HOLDS(open(site.url(), {"--browser", "work", "--allowed-domains", "127.0.0.1"}).output, "Visit 1");
    CHECK(tab({"list"}).output == "default\nwork\n");
    CHECK_HOLDS(tab({"open", site.other(), "--browser", "work"}).messages, "DOMAIN_BLOCKED");

    const Run refused = tab({"open", site.other(), "--allowed-domains", "127.0.0.1"});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "allowedDomains");
    CHECK(tab({"snapshot", "--browser", "../work"}).status == 2);
}

TEST_CASE_FIXTURE(Shell, "tab's background process ends when it is idle") {
    REQUIRE(open(site.url(), {"--idle", "0.2"}).status == 0);
    CHECK(eventually([&] { return !fs::exists(socket_folder() / "default.sock") && !has_browser(); }));
}

TEST_CASE_FIXTURE(Shell, "tab starts anew after its background process was killed") {
    before_browser("echo $PPID > daemon.pid");
    open(site.url());
    kill(std::stoi(read_file(home() / "daemon.pid")), SIGKILL);
    CHECK(eventually([&] { return !has_browser(); }));
    CHECK_HOLDS(open(site.url()).output, "Front page");
}

TEST_CASE_FIXTURE(Shell, "tab commands that start at once share one background process") {
    before_browser("echo started >> starts");
    const Command command{{"env", "-C", home(), built_program(), "tab", "open", site.url(), "--config",
                           write("tab.json", to_text(options))},
                          environment};
    const Subprocess one(command);
    const Subprocess other(command);
    CHECK(one.wait(Progress(2min)) == 0);
    CHECK(other.wait(Progress(2min)) == 0);
    CHECK(read_file(home() / "starts") == "started\n");
}

TEST_CASE_FIXTURE(Shell, "an interrupted tab command stops its work, and the browser stays") {
    open(site.url());
    model.play({never_answers()});
    start({"tab", "run_task", "Think"});
    REQUIRE(eventually([&] { return model.views().size() == 1; }));
    send_signal(SIGINT);
    CHECK(finish().status == 130);
    CHECK_HOLDS(tab({"snapshot"}).output, "Front page");
}

TEST_CASE_FIXTURE(Shell, "tab shows why its background process could not start") {
    const Run run = open(site.url(), {"--secret", "password=env:UNSET"});
    CHECK(run.status == 2);
    CHECK_HOLDS(run.messages, "UNSET");
    CHECK(tab({"list"}).output.empty());
}

TEST_CASE_FIXTURE(Program, "tab refuses a socket folder that others can open") {
    REQUIRE(call({"tab", "list"}).status == 0);
    for (const auto& folder : fs::directory_iterator(temporary_directory())) fs::permissions(folder, fs::perms::all);
    const Run run = call({"tab", "open", site.url()});
    CHECK(run.status == 2);
    CHECK_HOLDS(run.messages, "Other users");
}

TEST_CASE_FIXTURE(Shell, "tab asks confirm's question on the terminal of the command that waits") {
    site.page("/", "<button onclick=hit(1)>Pay</button>");
    use_terminal();
    const auto with_answer = [&](const Words& words, const std::string& line) {
        start(words);
        answer("Go ahead?", line);
        return finish().status;
    };
    CHECK(with_answer({"tab", "open", site.url(), "--confirm"}, "yes") == 0);
    CHECK(with_answer({"tab", "click", "Pay"}, "no") == 1);
    CHECK(with_answer({"tab", "click", "Pay"}, "yes") == 0);
    CHECK(site.hits() == "[1]");
}

}  // namespace browser_agent::testing
