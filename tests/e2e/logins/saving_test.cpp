#include <doctest/doctest.h>

#include "cdp/storage/storage_state.h"
#include "tests/cli/tools/clients.h"

namespace browser_agent::testing {
namespace {

using namespace turn;

struct SignedIn : Shell {
    fs::path file = write("login.json", login("first"));

    SignedIn() { options.update({{"storageState", "login.json"}, {"saveStorageState", "login.json"}}); }

    // With a cookie that the browser refuses, one whose life it shortens, and a database with its keys in other order.
    [[nodiscard]] std::string login(const std::string& value) const {
        const Json store{{"records", {{{"value", value}, {"key", 1}}}}, {"indexes", Json::array()}, {"name", "tokens"}};
        const Json database{{"stores", {store}}, {"version", 1}, {"name", "auth"}};
        return StorageState{{{.name = "sid", .value = value, .domain = "127.0.0.1", .expires = 9e10},
                             {.name = "bad", .value = "a;b", .domain = "127.0.0.1"}},
                            {{site.url(""), {.local = {{"token", value}}, .databases = Json::array({database})}}}}
            .text();
    }
    void block_file() const {
        fs::remove(file);
        fs::create_directory(file);
    }
};

TEST_CASE_FIXTURE(SignedIn, "saved login: a run that changed nothing leaves a newer one as it is") {
    const Run ran = run({[&](const View&) {
        write("login.json", login("second"));
        return done();
    }});
    CHECK(ran.result.at("loginNotSaved").is_null());
    CHECK(read_file(file) == login("second"));
    CHECK(fs::status(file).permissions() == fs::perms(0600));
}

TEST_CASE_FIXTURE(SignedIn, "saved login: a run that did not load it adds to it") {
    options.erase("storageState");
    CHECK(run({Response{"{}", 401}}).status == 3);
    CHECK(read_file(file) == login("first"));
    site.page("/", "<script>document.cookie = 'theme=dark'</script>");
    run();
    CHECK(StorageState::parse(read_file(file), "").cookies.size() == 3);
}

TEST_CASE_FIXTURE(SignedIn, "saved login: a sign-out is saved, and what another run added stays") {
    site.page("/", R"html(<button onclick="localStorage.clear(); document.cookie = 'sid=; max-age=0';
        indexedDB.deleteDatabase('auth').onsuccess = () => document.body.append('Gone')">Sign out</button>)html");
    const auto meanwhile = [&](const View&) {
        StorageState state = StorageState::parse(login("first"), "");
        state.cookies.push_back({.name = "other", .value = "kept", .domain = "example.com"});
        write("login.json", state.text());
        return click("Sign out");
    };
    CHECK(run({meanwhile, wait_for("Gone")}).codes() == "ok ok");
    CHECK_LACKS(read_file(file), "first");
    CHECK_HOLDS(read_file(file), "kept");
}

TEST_CASE_FIXTURE(SignedIn, "saved login: one from another file is copied once the run has used it") {
    options["storageState"] = write("seed.json", login("seed"));
    run({}, {"--start-url", site.other()});
    CHECK(read_file(file) == login("first"));
    run();
    CHECK_HOLDS(read_file(file), "seed");
    CHECK_LACKS(read_file(file), "first");
}

TEST_CASE_FIXTURE(SignedIn, "saved login: a failure to save is in the result and ends the messages") {
    const Run ran = run({[&](const View&) {
        block_file();
        return done();
    }});
    CHECK(ran.status == 0);
    const std::string reason = text_at(ran.result, "loginNotSaved");
    CHECK_HOLDS(reason, "login.json is left as it was");
    CHECK(ran.messages.ends_with(reason + '\n'));
    CHECK_HOLDS(read_file(run_folder() / "result.json"), reason);
}

TEST_CASE_FIXTURE(SignedIn, "saved login: connections side by side each add their own") {
    site.page("/set", "<script>document.cookie = location.search.slice(1)</script>");
    McpClient client(*this);
    std::vector<std::string> ids;
    for (const char* path : {"/set?sid=second", "/set?theme=dark"})
        ids.push_back(connection_in(client.tool("connection_request", {{"url", site.url(path)}})));
    for (const std::string& id : ids) client.tool("connection_finalize", {{"connectionId", id}});
    CHECK(StorageState::parse(read_file(file), "").cookies.at(0).value == "second");
    CHECK_HOLDS(read_file(file), "dark");
}

TEST_CASE_FIXTURE(SignedIn, "saved login: tab close says that it was not saved") {
    REQUIRE(open(site.url()).status == 0);
    block_file();
    CHECK_HOLDS(tab({"close"}).output, "The login was not saved");
}

}  // namespace
}  // namespace browser_agent::testing
