#include <doctest/doctest.h>

#include "cdp/browser.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

constexpr const char* signs_in = R"(<p><script>
    localStorage.token = 'tøken';
    const opening = indexedDB.open('auth', 3);
    opening.onupgradeneeded = () => {
        const users = opening.result.createObjectStore('users', {keyPath: 'id', autoIncrement: true});
        users.createIndex('byName', ['name', 'id'], {unique: true});
        users.add({name: 'Ann'});
        const shared = [1n, undefined];
        opening.result.createObjectStore('odd').add({at: new Date(5), bytes: new Uint8Array([1, 255]), shared,
            map: new Map([['set', new Set([shared])]])}, new Date(7));
    };
    opening.onsuccess = () => { opening.result.close(); document.body.append('Ready') };</script>)";

constexpr const char* reports = R"(<p><script>
    const got = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    (async () => {
        const database = await got(indexedDB.open('auth'));
        const store = (name) => database.transaction(name).objectStore(name);
        const odd = await got(store('odd').get(new Date(7)));
        hit([localStorage.token, database.version, await got(store('users').index('byName').get(['Ann', 1])),
            odd.at.getTime(), odd.bytes[1], typeof odd.shared[0], odd.map.get('set').has(odd.shared),
            (await cookieStore.getAll()).map((c) => [c.name, c.partitioned, c.expires !== null])]);
    })().finally(() => document.body.append('Ready'))</script>)";

struct Peers : Program {
    Peers() {
        site.file("/sign-in", {"", 302, {{"Set-Cookie", "sid=s1; HttpOnly"}, {"Location", "/signed-in"}}});
        site.page("/signed-in",
                  "<script>document.cookie = 'chip=c1; Secure; Partitioned; SameSite=None; Max-Age=3600'</script>" +
                      std::string(signs_in));
        site.page("/account", reports);
    }

    void playwright(const std::string& path, const std::string& job) const {
        const Command command{{"node", fs::path(PROJECT_ROOT) / "tests/e2e/logins/playwright_peer.js",
                               find_browser(Options(), environment), site.url(path), job, home() / "state.json"},
                              environment};
        const CommandResult result = run_command(command, "", 4096, Progress(3min));
        REQUIRE_MESSAGE(result.status == 0, result.errors);
    }

    void ours(const std::string& path, const std::string& flag) {
        const Run ran = run({turn::wait_for("Ready")}, {"--start-url", site.url(path), flag, "state.json"});
        CHECK_LACKS(ran.messages, "Warning");
    }

    void check_signed_in() const {
        CHECK(site.hits() == R"([["tøken",3,{"name":"Ann","id":1},5,255,"bigint",true,[["chip",true,true]]]])");
        const std::string cookies = site.visits("/account").at(0).headers.at("cookie");
        CHECK_HOLDS(cookies, "sid=s1");
    }
};

TEST_CASE_FIXTURE(Peers, "playwright: a state that it saved signs this program in") {
    playwright("/sign-in", "save");
    ours("/account", "--storage-state");
    check_signed_in();
}

TEST_CASE_FIXTURE(Peers, "playwright: a state that this program saved signs it in") {
    ours("/sign-in", "--save-storage-state");
    playwright("/account", "load");
    check_signed_in();
}

TEST_CASE("storage state: a record that has no form in the file is named and left out") {
    Program program;
    program.site.page("/", R"(<p><script>const opening = indexedDB.open('files');
        opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore('all');
            store.add(new Blob(['x']), 1);
            store.add('plain words', 2);
            store.add(JSON.parse('['.repeat(300) + ']'.repeat(300)), 3);
        };
        opening.onsuccess = () => document.body.append('Ready')</script>)");
    const Run run = program.run({turn::wait_for("Ready")}, {"--save-storage-state", "state.json"});
    CHECK_HOLDS(run.messages, "records that hold a Blob");
    CHECK_HOLDS(run.messages, "nest too deep");
    CHECK_HOLDS(read_file(program.home() / "state.json"), "plain words");
}

}  // namespace
}  // namespace browser_agent::testing
