// A program's globals, its errors, its limits, and what it cannot reach.
#include "tests/support/program.h"

#include <doctest/doctest.h>

#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "cdp/browser.h"
#include "tests/agent/code_mode/scripting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Scripting, "a program gives a value, text, logs and checkpoints") {
    const ScriptResult result = run(R"(text("a"); text({b: 1}); console.log("c", [2]); console.warn("d");
        checkpoint("step", 1); checkpoint("step", {n: 2}); return {big: 3n, text: "é"};)");
    CHECK(to_text(result.output) == R"({"value":{"big":"3","text":"é"},"text":["a","{\"b\":1}"],)"
                                    R"("logs":["c [2]","warning: d"],"checkpoints":{"step":{"n":2}},)"
                                    R"("operations":[],"error":null})");
    CHECK(value_of("const text = 1, tab = 2; return text + tab // a last comment") == "3");
    CHECK(value_of("try { exit() } catch { for (;;); }") == "null");
}

TEST_CASE_FIXTURE(Scripting, "timers run in order, cost no time and keep nothing alive") {
    CHECK(value_of(R"(const seen = [];
        setTimeout(() => seen.push("last"), 400); setTimeout((word) => seen.push(word), 0, "first");
        clearTimeout(setTimeout(() => seen.push("never"), 0));
        await sleep(400); setTimeout(() => { for (;;); }, 9000); return seen;)") == R"(["first","last"])");
    CHECK(run("await sleep(1100); return 1", 1s).output["value"] == 1);
    CHECK(error_of("setTimeout(() => { throw new Error('late') }); await sleep(5000)") == "SCRIPT_ERROR");
    CHECK(error_of("await new Promise(() => {})") == "SCRIPT_ERROR");
}

TEST_CASE_FIXTURE(Scripting, "a program's own error says where it is") {
    const auto place_of = [&](const std::string& code) {
        const Json error = run(code).output["error"];
        return fmt::format("{} {}", text_at(error, "code"), to_text(member(error, "source")));
    };
    CHECK(place_of("1;\n  throw new Error('mine')") == R"(SCRIPT_ERROR {"line":2,"column":9})");
    CHECK(place_of("1;\n\nlet 5") == R"(SCRIPT_ERROR {"line":3,"column":5})");
    CHECK(place_of("return (") == R"(SCRIPT_ERROR {"line":1,"column":9})");
    CHECK(place_of("tab.getByText(5)") == R"(SCRIPT_ERROR {"line":1,"column":5})");
    CHECK(place_of("const a = {}; a.a = a; return a") == "SCRIPT_ERROR null");
    CHECK(place_of("throw null") == "SCRIPT_ERROR null");
}

TEST_CASE_FIXTURE(Scripting, "a failed operation can be caught, and otherwise keeps what came before") {
    open("<button>Go</button><button>Go on</button>");
    CHECK(value_of(R"(try { await tab.locator("i").click({timeoutMs: 1}) }
        catch (error) { return [error instanceof BrowserError, error.code, error.operation, error.committed] })") ==
          R"([true,"NOT_FOUND","locator.click",false])");

    const Json output =
        run("checkpoint('n', await tab.locator('button').count());\nawait tab.getByText('Go').click()").output;
    CHECK(to_text(output["checkpoints"]) == R"({"n":2})");
    CHECK(output["value"].is_null());
    const Json& error = output["error"];
    CHECK(text_at(error, "code") == "NOT_UNIQUE");
    CHECK(to_text(error["source"]) == R"({"line":2,"column":27})");
    CHECK(integer_at(error, "operationIndex") == 1);
    CHECK(text_at(error, "pageUrl") == site.url());
    CHECK(text_at(error["matches"][1], "name") == "Go on");
    CHECK(output["operations"].size() == 1);

    const Json many =
        run("for (let i = 0; i < 40; i++) await tab.locator('button').innerText().catch(() => {})").output;
    CHECK(many["operations"].size() == 32);
    CHECK(integer_at(many["operations"][31], "operationIndex") == 39);
}

TEST_CASE_FIXTURE(Scripting, "an error that nothing awaits fails the program, unless it is caught later") {
    open("<button>Go</button>");
    CHECK(error_of("[1].forEach(async (row) => row.cells.length); return 'All done'") == "SCRIPT_ERROR");
    const std::string lost = "const click = tab.getByText('Gone').click({timeout: 1}); await sleep(50);";
    CHECK(error_of(lost + "return 'All done'") == "NOT_FOUND");
    CHECK(value_of(lost + "return click.catch((error) => error.code)") == R"("NOT_FOUND")");
}

TEST_CASE_FIXTURE(Scripting, "a program's own error says whether its input had reached the page") {
    open("<button>Go</button>");
    CHECK(run("throw new Error('Early')").error().committed() == Committed::No);
    CHECK(run("await tab.getByText('Go').click(); throw new Error('Late')").error().committed() == Committed::Yes);
}

TEST_CASE_FIXTURE(Scripting, "an operation that is not awaited is an error, and is not done") {
    open("<button onclick=hit(1)>Go</button>");
    CHECK(error_of("tab.getByText('Go').click(); return 1") == "UNAWAITED_OPERATIONS");
    CHECK(site.hits() == "[]");
}

// A renderer's command line is cut to the size of its environment, so it cannot tell which process to cap.
TEST_CASE_FIXTURE(Scripting, "a program's memory is capped in the smallest of environments") {
    options.browser_path = find_browser(options, resources.environment);
    Environment bare;
    bare.variables["PATH"] = "/usr/bin:/bin";
    code_mode::Sandbox sandbox(options, bare);
    const ScriptResult result =
        run_in(sandbox, {"new Uint8Array(2e9).fill(1)", browser_agent::Script::longest_timeout});
    CHECK(text_at(result.output["error"], "code") == "RESOURCE_LIMIT_EXCEEDED");
}

TEST_CASE_FIXTURE(Scripting, "passing a limit ends the program, caught or not, and leaves the connection") {
    open(
        "<h1>Here</h1><script>document.body.insertAdjacentHTML('beforeend', '<i></i>'.repeat(5001) + "
        "`<p hidden>${'word '.repeat(9e5)}</p>`)</script>");
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"RESOURCE_LIMIT_EXCEEDED",
         {"const a = []; for (;;) a.push(new Array(1e6).fill(1))", "new Uint8Array(2e9).fill(1)",
          "'x'.repeat(5e8).toUpperCase()", "for (let i = 0; i < 257; i++) await tab.url()",
          "await Promise.all(Array.from({length: 9}, () => tab.url()))", "await tab.locator('i').all()",
          "await tab.locator('i').allTextContents()", "await tab.locator('p').textContent()", "await sleep(10001)",
          "for (;;) setTimeout(() => {}, 1)", "for (let i = 0; i < 65; i++) checkpoint('c' + i, i)",
          "checkpoint('', 1)", "/*" + std::string(65536, ' ') + "*/"}},
        {"OUTPUT_TOO_LARGE",
         {"return 'x'.repeat(3e5)", "return 'x'.repeat(3e6)", "text('x'.repeat(2e5)); checkpoint('a', 'x'.repeat(1e5))",
          "for (;;) console.log('again and again')", "for (;;) checkpoint('same', 1)",
          "const shot = await tab.screenshot(); [1, 2, 3].map(() => image(shot))"}}};
    for (const auto& [code, programs] : cases) {
        for (const std::string& program : programs) {
            INFO(shorten(program, 80));
            CHECK(error_of("try { " + program + " } catch {}") == code);
        }
    }
    CHECK(error_of("(function deeper() { deeper(); })()") == "RESOURCE_LIMIT_EXCEEDED");
    CHECK(value_of("for (let i = 0; i < 248; i++) await tab.url();"
                   "return (await Promise.all(Array.from({length: 8}, () => tab.locator('h1').innerText())))[7]") ==
          R"("Here")");
    CHECK(value_of("return Array.from({length: 2e5}, (_, n) => ({n, name: 'row ' + n})).length") == "200000");
}

TEST_CASE_FIXTURE(Scripting, "running time adds up, and a runaway keeps its checkpoints") {
    const Json runaway = run("checkpoint('before', 1); for (;;) await null;", 1s).output;
    CHECK(text_at(runaway["error"], "code") == "TIMEOUT");
    CHECK(runaway["checkpoints"]["before"] == 1);
    const Json in_parts =
        run("for (;;) { for (const end = Date.now() + 200; Date.now() < end;); await sleep(0) }", 1s).output;
    CHECK(text_at(in_parts["error"], "code") == "TIMEOUT");
}

TEST_CASE_FIXTURE(Scripting, "a stop request ends a program") {
    std::stop_source stop;
    site.route("/stop", [&](const Request&) {
        stop.request_stop();
        return Response{};
    });
    open("<button onclick=\"fetch('/stop')\">Go</button>");
    progress = Progress(60s, stop.get_token());
    CHECK(error_of("await tab.getByText('Go').click(); for (;;) await sleep(1000)") == "INTERRUPTED");
}

TEST_CASE_FIXTURE(Scripting, "a program has no way out, and leaves nothing for the next") {
    const std::string out = in_quotes(site.url("/out"));
    CHECK(value_of(R"(const names = new Set();
        for (let holder = globalThis; holder !== Object.prototype; holder = Object.getPrototypeOf(holder))
          Object.getOwnPropertyNames(holder).forEach((name) => names.add(name));
        return [...names].filter((name) =>
          /fetch|XMLHttp|Socket|EventSource|Transport|Worker|import|postMessage|navigator|caches|indexedDB|Blob|Channel|Atomics|WebAssembly|Interval|Listener|^self$/.test(name)))") ==
          "[]");
    for (const std::string& attempt :
         {"await import(" + out + ")", std::string("await import('data:text/javascript,1')"),
          std::string("Function('return 1')()"), std::string("await tab.evaluate('1')")}) {
        CHECK_MESSAGE(error_of(attempt) == "SCRIPT_ERROR", attempt);
    }
    CHECK(value_of("setTimeout(() => {}, 9000); await import(" + out +
                   ").catch(() => {}); await sleep(1);"
                   "await import(" +
                   out + ").catch(() => {}); return 1") == "1");
    CHECK(site.visits("/out").empty());
    CHECK(value_of("globalThis.kept = Array.prototype.kept = 1; return kept") == "1");
    CHECK(value_of("return [typeof kept, typeof [].kept]") == R"(["undefined","undefined"])");
}

TEST_CASE("programs on two connections run at the same time") {
    Scripting other;  // It has to outlive the page that keeps asking about it.
    Scripting waiting;
    waiting.site.route("/done", [&](const Request&) { return Response{.body = other.site.hits()}; });
    waiting.open(
        "<button onclick=\"hit('waiting'); setInterval(async () => "
        "$('p').textContent = await (await fetch('/done')).text(), 50)\">Start</button><p></p>");
    other.open("<button onclick=\"hit('finished')\">Go</button>");
    std::string first;
    std::jthread thread([&] {
        first = waiting.value_of(
            "await tab.getByText('Start').click();"
            "return tab.getByText('finished').textContent({timeoutMs: 60000})");
    });
    CHECK(eventually([&] { return waiting.site.hits() != "[]"; }));
    CHECK(other.value_of("await tab.getByText('Go').click(); return 2") == "2");
    thread.join();
    CHECK_HOLDS(first, R"("[\"finished\"]")");
}

}  // namespace browser_agent::testing
