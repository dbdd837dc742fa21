// Installing, repairing and removing the extension, and what `doctor` makes of each state.
#include <doctest/doctest.h>

#include <set>

#include "cdp/extension/files.h"
#include "cdp/extension/link.h"
#include "cdp/protocol/connection.h"
#include "tests/support/everyday_browser.h"

namespace browser_agent::testing {
namespace {

std::string broken_links(Program& program) {
    Words broken;
    const Run run = program.call({"doctor", "--backend", "extension", "--json"});
    for (const Json& check : member(run.result, "checks")) {
        if (!flag_at(check, "ok")) broken.push_back(text_at(check, "name"));
    }
    return join(broken, " ");
}

}  // namespace

TEST_CASE_FIXTURE(Program, "extension: install registers each browser that it finds, and uninstall leaves nothing") {
    const Words folders{"google-chrome", "microsoft-edge", "BraveSoftware/Brave-Browser"};
    for (const std::string& folder : folders) write(".config/" + folder + "/Local State", "{}");
    const auto files = [&] {
        std::set<fs::path> all;
        for (const auto& entry : fs::recursive_directory_iterator(home() / ".config")) all.insert(entry.path());
        return all;
    };
    const auto before = files();
    const Run installed = call({"extension", "install", "--json"});
    CHECK_HOLDS(installed.messages, "Load unpacked");
    CHECK(holds_extension(text_at(installed.result, "extensionDir")));
    for (const std::string& folder : folders) {
        const Json manifest =
            Json::parse(read_file(HostRegistration(environment, home() / ".config" / folder).manifest_file()));
        CHECK(manifest["allowed_origins"] == Json::array({extension_origin}));
        CHECK(run_command({{text_at(manifest, "path"), "chrome-extension://another/"}, environment}, "", 100,
                          Progress(60s))
                  .status == 2);
    }
    CHECK(broken_links(*this) == "connection browser");
    CHECK(call({"extension", "uninstall"}).status == 0);
    CHECK(files() == before);
    CHECK(broken_links(*this) == "registration version connection browser");

    options["backend"] = "extension";
    const Run refused = run();
    CHECK(refused.status == 3);
    CHECK_HOLDS(refused.messages, "extension install");
    CHECK(site.visits("/").empty());
}

TEST_CASE_FIXTURE(Program, "extension: uninstall removes the folders that it made, and a closed browser's answers") {
    const fs::path brave = write_script("bin/brave-browser", "");
    environment.variables["PATH"] += ":" + brave.parent_path().string();
    for (int round = 0; round < 2; ++round) CHECK(call({"extension", "install", "--json"}).status == 0);
    CHECK(fs::exists(home() / ".config/BraveSoftware/Brave-Browser"));

    EverydayBrowser browser(environment);
    browser.kill();
    CHECK_HOLDS(call({"doctor", "--backend", "extension"}).output, "Start the browser");
    const fs::path answers = browser.profile() / "Default/Local Extension Settings" / extension_id;
    const fs::path others = write("profile/Default/Local Extension Settings/another/LOG", "");
    CHECK(fs::exists(answers));
    CHECK(call({"extension", "uninstall"}).status == 0);
    CHECK_FALSE(fs::exists(answers));
    CHECK(fs::exists(others));
    CHECK_FALSE(fs::exists(home() / ".config/BraveSoftware"));
}

TEST_CASE_FIXTURE(Program,
                  "extension: a browser that starts with it loads its first page, though its network is late") {
    // The network process starts only once the worker has reached the host.
    const std::string hold = write_script("hold", R"(case "$*" in *network.mojom*)
        until [ -e "$HOME/go" ]; do sleep 0.1; done ;;
    esac
    exec "$@")");
    const EverydayBrowser browser(environment, {"--utility-cmd-prefix=" + hold, site.url()});
    CHECK(call({"doctor", "--backend", "extension"}).status == 0);
    write("go", "");
    CHECK(eventually([&] { return site.visits("/").size() == 1; }));
}

TEST_CASE_FIXTURE(Program, "extension: doctor names the broken link, and install mends it") {
    const EverydayBrowser browser(environment);
    const Words install{"extension", "install", "--user-data-dir", browser.profile(), "--json"};
    CHECK(broken_links(*this) == "");
    CHECK(fs::status(extension_home(environment)).permissions() == fs::perms::owner_all);
    CHECK(fs::status(browser.socket()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

    write_atomically(HostRegistration(environment, browser.profile()).manifest_file(), "{}");
    CHECK(broken_links(*this) == "registration");
    CHECK(flag_at(call(install).result, "connected"));

    // Another build, which the browser then runs.
    const fs::path worker = unpacked_extension(environment) / "worker.js";
    write_atomically(worker, replace_all(read_file(worker), extension_build(), "older"));
    CHECK(broken_links(*this) == "version");
    const fs::path socket = browser.socket();
    Connection(reach_extension(environment, "", Progress(60s)))
        .call(browser_session, "Extension.reload", Json::object(), Progress(60s));
    REQUIRE(eventually([&] { return !browser.socket().empty() && browser.socket() != socket; }));
    options["backend"] = "extension";
    CHECK_HOLDS(run().messages, "another version");
    call(install);
    CHECK(eventually([&] { return broken_links(*this).empty(); }));
}

TEST_CASE_FIXTURE(Program, "extension: what it cannot do is refused before anything starts") {
    const std::string login = write("login.json", R"({"cookies": [], "origins": []})");
    for (Words words : {Words{"observe", site.url(), "--storage-state", login},
                        Words{"run", "Look", "--save-storage-state", login}, Words{"login", site.url()},
                        Words{"batch", write("jobs.jsonl", R"({"task": "Look"})"), "--results", "out.jsonl",
                              "--storage-state", login}}) {
        words.insert(words.end(), {"--backend", "extension"});
        const Run refused = call(words);
        CHECK(refused.status == 2);
        CHECK_HOLDS(refused.messages, "extension");
    }
}

}  // namespace browser_agent::testing
