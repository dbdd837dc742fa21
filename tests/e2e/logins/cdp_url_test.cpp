#include <doctest/doctest.h>

#include <csignal>

#include "base/net/url.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/built_program.h"
#include "tests/support/certificate.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

TEST_CASE("cdpUrl: a hosted browser is reached over TLS, and its tokens reach no output") {
    Program program;
    const PersonsBrowser person(program.site);
    const TlsFiles tls = make_certificate(program.home());
    const fs::path port_file = program.home() / "port";
    const Subprocess gateway({.arguments = {"node", fs::path(PROJECT_ROOT) / "tests/e2e/logins/tls_gateway.js",
                                            tls.certificate, tls.key, person.port(), port_file},
                              .environment = program.environment,
                              .dies_with_thread = true});
    REQUIRE(eventually([&] { return fs::exists(port_file); }));
    const std::string port = read_file(port_file);
    const std::string websocket = ":" + port + person.websocket_path() + "?token=query-secret";
    const auto run_at = [&](const std::string& url, const std::string& header = "X-Key: header-secret") {
        Run run = program.run({}, {"--cdp-url", url, "--cdp-header", header, "--log-level", "debug"});
        CHECK_LACKS(run.output + run.messages + program.written(), "-secret");
        return run;
    };

    CHECK(run_at("wss://127.0.0.1" + websocket).status == 3);
    program.environment.variables["SSL_CERT_FILE"] = tls.certificate;
    CHECK(run_at("wss://localhost" + websocket).status == 3);
    CHECK_HOLDS(run_at("wss://127.0.0.1" + websocket, "X-Key: wrong-secret").messages, "HTTP status 401");
    CHECK(program.site.visits("/").empty());

    CHECK(run_at("wss://127.0.0.1" + websocket).last().shows("Front page"));
    CHECK(run_at("https://127.0.0.1:" + port + "?token=query-secret").last().shows("Front page"));
}

TEST_CASE("cdpUrl: auto finds the browser, options that cannot apply are named, and a drop ends the run") {
    Program program;
    PersonsBrowser person(program.site);
    program.environment.variables["XDG_CONFIG_HOME"] = person.profile().parent_path();
    program.options.update({{"cdpUrl", "auto"}, {"browserArgs", {"--mute-audio"}}, {"allowedDomains", {"127.0.0.1"}}});
    const Run run = program.run({[&](const View&) {
        person.kill();
        return click("Idle");
    }});
    CHECK(run.status == 3);
    CHECK(run.stop_reason() == "error");
    CHECK_HOLDS(text_at(run.result, "result"), "connection to the browser broke");
    CHECK_HOLDS(run.messages, "do not apply: browserArgs.");
    CHECK_HOLDS(run.messages, "cannot stop WebSockets");
}

TEST_CASE("cdpUrl: a run that is killed leaves no tab behind that has its storage state") {
    Program program;
    const PersonsBrowser person(program.site);
    program.site.page("/", "<script>hit(1)</script><script src=/stalled></script>");
    program.site.page("/stalled", "", 120s);
    program.start_run({}, {"--cdp-url", person.url(), "--storage-state", program.write("state.json", "{}")});
    REQUIRE(eventually([&] { return !program.site.visits("/stalled").empty(); }));
    program.send_signal(SIGKILL);
    CHECK(eventually([&] { return person.titles() == "Mine"; }));
}

TEST_CASE("cdpUrl: what is no browser is refused with the remedy") {
    Program program;
    const auto failure = [&](const Words& flags, int status) {
        const Run run = program.run({}, flags);
        CHECK(run.status == status);
        CHECK_LACKS(run.messages, "secret");
        return run.messages;
    };
    CHECK_HOLDS(failure({"--cdp-url", "localhost:9222/secret"}, 2), "must be auto, or an http");
    CHECK_HOLDS(failure({"--cdp-header", "Key: secret\r\nHost: x"}, 2), "on one line");
    CHECK_HOLDS(failure({"--cdp-url", program.site.url("/secret")}, 3), "HTTP status 404");
    program.site.page("/json/version", "Hello");
    CHECK_HOLDS(failure({"--cdp-url", program.site.url()}, 3), "is no browser");

    CHECK_HOLDS(failure({"--cdp-url", "auto"}, 3), "chrome://inspect");
    const int port = Url::parse(program.site.url()).value().port;
    program.write("left/DevToolsActivePort", fmt::format("{}\n/devtools/browser/old", port));
    CHECK_HOLDS(failure({"--cdp-url", "auto", "--user-data-dir", "left"}, 3), "DevToolsActivePort leads to none");
}

TEST_CASE("cdpUrl: a password in the address is sent as a header, to where the browser is seen from outside") {
    Program program;
    program.site.file("/json/version", {to_text({{"webSocketDebuggerUrl", "ws://0.0.0.0:1/inside"}})});
    program.run({}, {"--cdp-url", "http://ann:p%40ss@" + program.site.url().substr(7)});
    REQUIRE(program.site.visits("/inside").size() == 1);
    CHECK(program.site.visits("/inside")[0].headers.at("authorization") == "Basic " + to_base64("ann:p@ss"));
}

TEST_CASE("the whole browser starts though TMPDIR is too long for its socket") {
    Program program;
    const fs::path folder = program.home() / std::string(80, 'a');
    make_directories(folder);
    program.environment.variables["TMPDIR"] = folder;
    program.options["userDataDir"] = (program.home() / "profile").string();
    CHECK(program.run().last().shows("Front page"));
    CHECK(fs::is_empty(folder));
}

TEST_CASE_FIXTURE(Program, "the program hears of its children's ends though its caller ignores them") {
    before_browser(R"(grep SigIgn /proc/$PPID/status | cut -f2 > "$HOME/ignored")");
    environment.variables["BROWSER_AGENT_BROWSER_PATH"] = text_at(options, "browserPath");
    const Words words{"env", "-C", home(), "--ignore-signal=CHLD", built_program(), "observe", site.url()};
    CHECK(run_command({words, environment}, "", 4096, Progress(60s)).status == 0);
    CHECK((std::stoull(read_file(home() / "ignored"), nullptr, 16) & (1U << (SIGCHLD - 1))) == 0);
}

TEST_CASE("userDataDir: a profile keeps a login, and serves one browser at a time") {
    Program program;
    program.options["userDataDir"] = (program.home() / "profile").string();
    program.site.page("/", R"(<script>hit([document.cookie, localStorage.token ?? null]);
        document.cookie = 'sid=s1; max-age=3600'; localStorage.token = 't1'</script>)");
    Run second;
    const Run first = program.run({[&](const View&) {
        Program other;
        other.options = program.options;
        second = other.run();
        return done();
    }});
    CHECK(first.status == 0);
    CHECK(second.status == 3);
    CHECK_HOLDS(second.messages, "is in use");
    CHECK(program.run().status == 0);
    CHECK(program.site.hits() == R"([["",null],["sid=s1","t1"]])");
    CHECK(fs::status(program.home() / "profile").permissions() == fs::perms::owner_all);
}

}  // namespace
}  // namespace browser_agent::testing
