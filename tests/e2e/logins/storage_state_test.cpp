#include "cdp/storage/storage_state.h"

#include <doctest/doctest.h>

#include <csignal>
#include <future>

#include "cdp/targets/browser_target.h"
#include "cdp/targets/page_target.h"
#include "tests/e2e/logins/persons_browser.h"
#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

constexpr const char* tells_state =
    "<script>hit([document.cookie, localStorage.token ?? null, sessionStorage.cart ?? null])</script>";

StorageState saved_by(const Program& program) {
    return StorageState::parse(read_file(program.home() / "state.json"), "state.json");
}

StorageState login_at(const Site& site) {
    return {{{.name = "sid", .value = "s1", .domain = "127.0.0.1"}},
            {{site.url(""), {.local = {{"token", "t1"}}, .session = {{"cart", "c1"}}}}}};
}

TEST_CASE("storage state: what every visited origin stored is there for the next run's first script") {
    Program program;
    Site& site = program.site;
    program.options.update({{"storageState", "state.json"}, {"saveStorageState", "state.json"}});
    site.page("/", R"(<script>document.cookie = 'sid=s1'; localStorage.token = 't1';
        sessionStorage.cart = 'c1'; sessionStorage.gone = 1; sessionStorage.removeItem('gone')</script>)");
    site.page("/away", "<script>localStorage.token = 't2'</script>");
    site.page("/check", tells_state);
    CHECK(program.run({navigate(site.other("/away")), act("fail", {{"reason", "No"}})}).status == 1);
    CHECK(fs::status(program.home() / "state.json").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(saved_by(program).origins.at(site.url("")).session == StoredItems{{"cart", "c1"}});

    program.options.update({{"startUrl", site.url("/check")}, {"allowedDomains", {"127.0.0.1"}}});
    CHECK(program.run({act("back")}).codes() == "NAVIGATION_FAILED");
    CHECK(site.hits() == R"([["sid=s1","t1","c1"]])");
    CHECK(saved_by(program).origins.at(site.other("")).local == StoredItems{{"token", "t2"}});
    CHECK(site.visits("/").size() == 1);
}

TEST_CASE("storage state: it is applied once, and what a page removes is not saved again") {
    Program program;
    program.site.page("/", std::string(tells_state) + R"html(<button onclick="localStorage.clear();
        sessionStorage.clear(); document.cookie = 'sid=; max-age=0'; location.reload()">Sign out</button>)html");
    const std::string file = program.write("state.json", login_at(program.site).text());
    program.run({click("Sign out")}, {"--storage-state", file, "--save-storage-state", file});
    CHECK(program.site.hits() == R"([["sid=s1","t1","c1"],["",null,null]])");
    CHECK(read_file(file) == StorageState().text());
}

TEST_CASE("storage state: a service worker neither answers nor runs for the saving") {
    Program program;
    program.site.file("/worker.js", {"onfetch = (event) => event.respondWith(fetch('/through-worker'))",
                                     200,
                                     {{"Content-Type", "text/javascript"}}});
    program.site.page("/", R"(<script>localStorage.token = 't1'; navigator.serviceWorker.register('/worker.js');
        navigator.serviceWorker.ready.then(() => document.body.append('Installed'))</script><p>)");
    program.run({wait_for("Installed")}, {"--save-storage-state", "state.json"});
    CHECK(saved_by(program).origins.at(program.site.url("")).local.at("token") == "t1");
    CHECK(program.site.visits("/through-worker").empty());
}

TEST_CASE("storage state: an interrupted run saves it, and a browser that died does not") {
    Program program;
    program.options["saveStorageState"] = "state.json";
    program.site.page("/", "<script>localStorage.token = 't1'</script><button>Idle</button>");
    program.before_browser("echo $$ > browser.pid");
    program.start_run({never_answers()});
    REQUIRE(eventually([&] { return !program.model.views().empty(); }));
    program.send_signal(SIGINT);
    CHECK(program.finish().status == 130);
    CHECK(saved_by(program).origins.at(program.site.url("")).local.at("token") == "t1");

    const std::string good = read_file(program.home() / "state.json");
    const Run run = program.run({[&](const View&) {
        kill(-std::stoi(read_file(program.home() / "browser.pid")), SIGKILL);
        return click("Idle");
    }});
    CHECK(run.status == 3);
    CHECK_HOLDS(run.messages, "state.json is left as it was");
    CHECK(read_file(program.home() / "state.json") == good);
}

TEST_CASE("storage state: a file that cannot be used stops the run before it starts") {
    Program program;
    const std::string file = program.write("state.json", R"({"cookies": [)");
    CHECK(program.run({}, {"--storage-state", file, "--save-storage-state", file}).status == 2);
    const Run damaged = program.run({}, {"--storage-state", file});
    CHECK(damaged.status == 2);
    CHECK_HOLDS(damaged.messages, "state.json is not valid JSON");
    CHECK(read_file(file) == R"({"cookies": [)");
    CHECK(program.run({}, {"--storage-state", "missing.json"}).status == 2);
    CHECK(program.run({}, {"--save-storage-state", program.home()}).status == 2);
    CHECK(program.site.visits("/").empty());
}

TEST_CASE("storage state: UTF-16 is read, and a cookie that the browser refuses costs no other") {
    Program program;
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string("127.0.0.1\tFALSE\t/\tFALSE\t0\tbad\ta;b\r\n"
                                    "127.0.0.1\tFALSE\t/\tFALSE\t1\texpired\tx\r\n"
                                    "127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\ts1\r\n")) {
        utf16 += {c, '\0'};
    }
    const Run run = program.run({}, {"--storage-state", program.write("cookies.txt", utf16)});
    CHECK_HOLDS(run.messages, R"(refused these cookies: "bad" of 127.0.0.1)");
    CHECK(program.site.visits("/").at(0).headers.at("cookie") == "sid=s1");
}

TEST_CASE("storage state: many contexts take one state at once, and share nothing after") {
    Browsing b;
    b.site.page("/", std::string(tells_state) + "<script>localStorage.token = sessionStorage.cart = 'own'</script>");
    b.resources.storage_state = std::make_shared<const StorageState>(login_at(b.site));
    Browser& browser = b.browser();
    std::vector<std::future<std::string>> runs(16);
    for (auto& run : runs) {
        run = std::async(std::launch::async, [&] {
            Driver driver(browser, b.resources, RunFiles::Folders::in(b.folder.path()), b.progress);
            const Outcome opened =
                driver.perform(Action::read(navigate(b.site.url()), b.resources), std::nullopt, nullptr, b.progress);
            if (opened.error) return std::string(opened.error->what());
            const auto tab = driver.context().current(b.progress);
            const Reply ran = tab->target().send("Runtime.evaluate", {{"expression", R"(new Promise((resolve) => {
                const check = () => localStorage.token == 'own' ? resolve() : setTimeout(check, 20); check() }))"},
                                                                      {"awaitPromise", true}});
            browser.target().connection.wait(b.progress, [&] { return ran.arrived(); });
            return driver.url();
        });
    }
    for (auto& run : runs) CHECK(run.get() == b.site.url());
    CHECK(Json::parse(b.site.hits()) == Json(std::vector(16, Words{"sid=s1", "t1", "c1"})));
}

TEST_CASE("storage state: in a person's browser it neither replaces nor exports their logins") {
    Program program;
    Site& site = program.site;
    const PersonsBrowser person(site, "<script>document.cookie = 'sid=theirs'</script>");
    site.page("/", tells_state);
    site.page("/framed", "A frame of the site that the person is signed in to");
    site.page("/away", fmt::format("<script>document.cookie = 'other=o1'; localStorage.token = 't2'</script>"
                                   "<iframe src='{}'></iframe>",
                                   site.url("/framed")));
    program.options["cdpUrl"] = person.url();
    program.run({}, {"--storage-state", program.write("given.json", login_at(site).text())});
    program.run();
    CHECK(site.hits() == R"([["sid=s1","t1","c1"],["sid=theirs",null,null]])");

    const auto once_framed = [&](const View&) {
        return eventually([&] { return !site.visits("/framed").empty(); })
                   ? turn::done()
                   : turn::act("fail", {{"reason", "No frame"}});
    };
    CHECK(
        program.run({once_framed}, {"--start-url", site.other("/away"), "--save-storage-state", "state.json"}).status ==
        0);
    const StorageState saved = saved_by(program);
    REQUIRE(saved.cookies.size() == 1);
    CHECK(saved.cookies[0].name == "other");
    CHECK(saved.origins.at(site.other("")).local.at("token") == "t2");
    CHECK(eventually([&] { return person.titles() == "Mine"; }));
}

}  // namespace
}  // namespace browser_agent::testing
