#include <doctest/doctest.h>

#include <csignal>
#include <future>

#include "base/net/http.h"
#include "cdp/storage/sign_in_window.h"
#include "cdp/storage/storage_state.h"
#include "tests/support/display.h"

namespace browser_agent::testing {
namespace {

// The program with a display of its own, and a page that signs in by itself.
class Desktop : public Program {
public:
    Desktop() {
        site.page("/sign-in", R"(<script>document.cookie = 'sid=s1'; document.cookie = 'stay=1; max-age=3600';
            localStorage.token = 't1'; sessionStorage.cart = 'c1'; setTimeout(() => hit(navigator.webdriver))</script>)");
        site.page("/", "<script>hit([document.cookie, localStorage.token, sessionStorage.cart ?? null])</script>");
    }

    void sign_in(Words flags) {
        flags.insert(flags.begin(), {"login", site.url("/sign-in")});
        start(flags);
        REQUIRE(eventually([&] { return site.hits() == "[false]"; }));
    }

    // Plays the script, and presses Enter while the model thinks about its last turn.
    void take_over_in(Script script, Words flags) {
        use_terminal();
        std::promise<void> has_pressed;
        script.back() = [last = script.back(), pressed = has_pressed.get_future().share()](const View& view) {
            pressed.wait();
            return last.answer(view);
        };
        flags.emplace_back("--no-headless");
        start_run(script, flags);
        CHECK(eventually([&] { return model.views().size() == script.size(); }));
        answer("Press Enter to pause", "");
        has_pressed.set_value();
    }

    // Through the debugging port, for want of a hand.
    void close_window() const {
        std::string port;
        for (const auto& profile : fs::directory_iterator(temporary_directory())) {
            const fs::path file = profile.path() / "DevToolsActivePort";
            if (fs::exists(file)) port = split(read_file(file), "\n").at(0);
        }
        const auto get = [&](const std::string& path) {
            return HttpClient({}).send({.url = "http://127.0.0.1:" + port + path}, Progress(30s)).body;
        };
        for (const Json& target : Json::parse(get("/json/list"))) {
            if (text_at(target, "type") == "page") std::ignore = get("/json/close/" + text_at(target, "id"));
        }
    }

private:
    VirtualDisplay display_{*this};
};

TEST_CASE_FIXTURE(Desktop, "takeover: Enter pauses before the next action, and the model goes on with the note") {
    site.page("/", "<button onclick=hit(1)>Pay</button>");
    take_over_in({turn::click("Pay")}, {"--save-flow", "flow.json"});
    answer("The browser is yours", "I have paid");
    const Run ran = finish();
    CHECK(ran.status == 0);
    CHECK(site.hits() == "[]");
    CHECK_HOLDS(ran.last().text, "did not run: the user took over");
    CHECK_HOLDS(ran.last().text, "The user said: I have paid");
    CHECK(ran.last().picture.has_value());
    CHECK_FALSE(fs::exists(home() / "flow.json"));

    model.play({});
    CHECK_HOLDS(call({"resume", run_folder(), "--headless"}).last().whole, "the user said: I have paid");
}

TEST_CASE_FIXTURE(Desktop, "takeover: a run that is stopped before it is handed back tells of it when resumed") {
    site.page("/", "<button>Pay</button>");
    take_over_in({turn::click("Pay")}, {"--confirm"});
    answer("The browser is yours", "\x04");
    CHECK(finish().status != 0);

    model.play({});
    CHECK_HOLDS(call({"resume", run_folder(), "--headless", "--no-confirm"}).last().whole, "The user took over");
}

TEST_CASE_FIXTURE(Desktop, "takeover: a pause that was asked for comes before the stop for a loop") {
    site.page("/", "<button>Pay</button>");
    take_over_in(Script(3, turn::click("Pay")), {"--max-repeats", "2"});
    answer("The browser is yours", "");
    CHECK(finish().stop_reason() == "done");
}

TEST_CASE_FIXTURE(Desktop, "takeover: a pause that was asked for comes before the stop for failures") {
    take_over_in({says("No idea")}, {"--max-failures", "1"});
    answer("The browser is yours", "");
    CHECK(finish().stop_reason() == "done");
}

TEST_CASE_FIXTURE(Desktop, "login: closing the window adds to the file a state that signs a run in") {
    const StorageState earlier{.cookies = {{.name = "earlier", .value = "e1", .domain = "localhost"}}};
    const std::string file = write("storage-state.json", earlier.text());
    sign_in({"--browser-args=--remote-debugging-port=0"});
    close_window();
    const Run login = finish();
    CHECK_MESSAGE(login.output == "storage-state.json\n", login.messages);
    CHECK_HOLDS(read_file(file), R"("e1")");
    CHECK(run({}, {"--storage-state", "storage-state.json"}).status == 0);
    CHECK_HOLDS(site.hits(), R"("t1","c1"])");
    CHECK_HOLDS(site.hits(), "sid=s1");
    CHECK(site.visits("/").size() == 1);
}

TEST_CASE_FIXTURE(Desktop, "login: Enter ends it, and a profile that it signed in serves a run without a window") {
    use_terminal();
    sign_in({"--user-data-dir", "profile"});
    answer("press Enter", "");
    CHECK(finish().output == "profile\n");
    CHECK(read_file(home() / "profile/.gitignore") == "*\n");
    CHECK(run({}, {"--user-data-dir", "profile"}).status == 0);
    CHECK(site.hits() == R"([false,["stay=1","t1",null]])");
}

TEST_CASE_FIXTURE(Desktop, "login: the state of a profile has its session cookies after the window is closed") {
    Options given;
    given.headless = false;
    given.browser_args = {"--remote-debugging-port=0"};
    given.user_data_dir = temporary_directory() / "profile";
    given.save_storage_state = home() / "state.json";
    const Progress progress(2min);
    Browser browser(given, environment, progress);
    SignInWindow window(browser, given, nullptr, Log(), progress);
    window.open(site.url("/sign-in"), progress);
    const auto has_cookie = [&] { return contains(window.change(progress).after.text(), R"("s1")"); };
    REQUIRE(eventually([&] { return site.hits() != "[]" && has_cookie(); }));
    CHECK_FALSE(window.wait_until_closed(progress.within(0ms)));
    close_window();
    REQUIRE(window.wait_until_closed(progress));
    CHECK(has_cookie());
}

TEST_CASE("login: options that a running browser cannot take are named") {
    Program program;
    const Run run =
        program.call({"login", program.site.url(), "--cdp-url", program.site.url(), "--proxy", program.site.url()});
    CHECK_HOLDS(run.messages, "do not apply: proxy.");
}

TEST_CASE_FIXTURE(Desktop, "login: an interrupt leaves the file as it was") {
    const std::string file = write("state.json", "{}");
    sign_in({"--storage-state", file});
    send_signal(SIGINT);
    CHECK(finish().status == 130);
    CHECK(read_file(file) == "{}");
}

TEST_CASE("login: without a display it says what to do") {
    Program program;
    const Run run = program.call({"login", program.site.url()});
    CHECK(run.status == 3);
    CHECK_HOLDS(run.messages, "needs a display");
}

TEST_CASE_FIXTURE(Desktop, "window: a run in a window has the same viewport") {
    site.page("/", R"html(<button style="position:fixed;left:1230px;top:690px"
        onclick="hit([innerWidth, innerHeight, navigator.userAgent.includes('Headless')])">Go</button>)html");
    const Run ran = run({turn::click("Go")}, {"--no-headless"});
    CHECK(ran.status == 0);
    CHECK(site.hits() == "[[1280,720,false]]");
    CHECK(Bitmap::decode(ran.views.at(0).picture.value()).size() == Size{1280, 720});
}

}  // namespace
}  // namespace browser_agent::testing
