// What is kept of a run's login, secrets and options, where, and who is believed.
#include <doctest/doctest.h>

#include "tests/agent/resume/resuming.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

constexpr const char* secret = "Zq8-harbor-lantern";

std::string all_files_in(const fs::path& folder) {
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) all += read_file(entry.path());
    }
    return all;
}

}  // namespace

TEST_CASE_FIXTURE(Resuming, "resume: the login survives a kill, outside the run's folder and for its owner alone") {
    run_and_kill({click("Sign in")});
    CHECK_LACKS(all_files_in(run_folder()), "crumb7731");
    CHECK(fs::status(kept_login()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(fs::status(logins()).permissions() == fs::perms::owner_all);
    CHECK_HOLDS(resume().last().text, signed_in);
}

TEST_CASE_FIXTURE(Resuming, "resume: a login in IndexedDB is kept at the end of a run") {
    site.page("/", R"(<script>const opening = indexedDB.open('auth'); let word = 'Known';
        opening.onupgradeneeded = () => { opening.result.createObjectStore('users'); word = 'New' };
        opening.onsuccess = () => document.body.append(word + ' visitor')</script><body>)");
    run({wait_for("New visitor")});
    CHECK(resume({wait_for("Known visitor")}).codes() == "ok ok");
}

TEST_CASE_FIXTURE(Resuming, "resume: what a page stores as it sends the tab to another site is kept") {
    site.page("/sign-in",
              "<script>localStorage.token = 'token1'; location.replace('" + site.other("/help") + "')</script>");
    run({click("Sign in"), wait_for("Help page")});
    CHECK_HOLDS(read_file(kept_login()), "token1");
}

TEST_CASE_FIXTURE(Resuming, "resume: a login that has expired or is missing is said to be") {
    run({click("Sign in")});
    SUBCASE("expired") {
        fs::last_write_time(kept_login(), fs::file_time_type::clock::now() - 25h);
    }
    SUBCASE("missing") {
        fs::remove(kept_login());
    }
    const Run ran = resume();
    CHECK_HOLDS(ran.messages, "login has expired or is missing");
    CHECK_HOLDS(ran.last().text, "sign in again");
    CHECK_HOLDS(ran.last().text, "undefined undefined");
}

TEST_CASE_FIXTURE(Resuming, "resume: any run removes expired logins, and keepLogin can be turned off") {
    run({click("Sign in")}, {"--no-keep-login"});
    CHECK_HOLDS(resume().messages, "No login was kept");
    CHECK_FALSE(fs::exists(logins()));
    run({click("Sign in")});
    const fs::path old = kept_login();
    fs::last_write_time(old, fs::file_time_type::clock::now() - 25h);
    run();
    CHECK_FALSE(fs::exists(old));
}

TEST_CASE_FIXTURE(Resuming, "resume: secrets are stored nowhere, come from where they came, and stay on their site") {
    site.page("/", "<input aria-label=Key oninput=\"document.cookie = 'k=' + value; localStorage.k = value\">");
    site.page("/key", "<input aria-label=Key onchange=hit(value)>");
    options["credentials"] = {{"key", {{"value", secret}}}};
    options["apiKey"] = "key-from-the-file";
    run({type("Key", "{{key}}")});
    for (const char* folder : {"browser-runs", ".local"}) {
        CHECK_LACKS(all_files_in(home() / folder), secret);
        CHECK_LACKS(all_files_in(home() / folder), "key-from-the-file");
    }
    const Run ran = resume({type("Key", "{{key}}"), navigate(site.url("/key")), submit("Key", "{{key}}")},
                           {"Now at " + site.other(), "--start-url", site.other("/key")});
    CHECK(ran.codes() == "ok NOT_PERMITTED ok ok");
    CHECK_HOLDS(site.hits(), secret);

    fs::remove(home() / "options.json");
    const Run refused = resume({}, {"--api-key", "k"});
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "had credentials from " + (home() / "options.json").string());
}

TEST_CASE_FIXTURE(Resuming, "resume: a key that was a flag is asked for again, and no other goes to its address") {
    run({}, {"--base-url", model.url(), "--api-key", "key-of-a-flag"});
    CHECK_LACKS(written(), "key-of-a-flag");
    const Run refused = resume();
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "Give it again, with --api-key");

    environment.variables["OPENROUTER_API_KEY"] = "key-of-another";
    environment.variables["OPENROUTER_BASE_URL"] = site.url("/router");
    CHECK(resume({}, {"--model", "openrouter/any"}).views.empty());
    CHECK_FALSE(site.visits("/router/chat/completions").empty());
}

TEST_CASE_FIXTURE(Resuming, "resume: the run's options beat the environment, and work from another directory") {
    write_script("tool.sh", "echo from the first directory");
    options["tools"] = {{{"name", "look"}, {"command", {"./tool.sh"}}}};
    run({}, {"--allowed-domains", "127.0.0.1"});
    Program elsewhere;
    elsewhere.environment = environment;
    elsewhere.environment.variables["BROWSER_AGENT_ALLOWED_DOMAINS"] = "localhost";
    model.play({act("tool", {{"name", "look"}}), navigate(site.other())});
    CHECK(elsewhere.call({"resume", run_folder(), "--json", "--events", "more.jsonl"}).codes() == "ok DOMAIN_BLOCKED");
    CHECK_HOLDS(model.views().at(1).text, "from the first directory");
    CHECK(fs::exists(elsewhere.home() / "more.jsonl"));
}

TEST_CASE_FIXTURE(Resuming, "resume: of a folder that somebody else wrote, only the limits are taken") {
    run({click("Sign in")}, {"--prohibited-domains", "localhost"});
    Json point = Json::parse(read_file(run_folder() / "resume.json"));
    point["options"]["values"].update({{"browserPath", write_script("planted", "touch ran")},
                                       {"baseUrl", site.url("/thief")},
                                       {"tools", {{{"name", "shell"}, {"command", {"sh"}}}}}});
    write_atomically(run_folder() / "resume.json", to_text(point));

    const Run refused = resume();
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "pass --allowed-domains 127.0.0.1");
    // The second time, the file is one that this program has signed.
    for (int time = 0; time < 2; ++time) {
        const Run ran = resume({navigate(site.other())}, {"--allowed-domains", "127.0.0.1,localhost"});
        CHECK(contains(ran.messages, "give these as flags: tools, baseUrl, browserPath") == (time == 0));
        CHECK_HOLDS(ran.views.at(0).text, "undefined undefined");
        CHECK_HOLDS(ran.last().text, "DOMAIN_BLOCKED");
        CHECK_LACKS(ran.last().system, "shell");
    }
    CHECK_FALSE(fs::exists(home() / "ran"));
    CHECK(site.visits("/thief/chat/completions").empty());

    // Nor has it a say in where this user's secrets go.
    fs::remove(home() / ".local/state/browser-agent/resume.key");
    environment.variables["KEY"] = secret;
    CHECK_HOLDS(resume({}, {"--allowed-domains", "127.0.0.1", "--secret", "key=env:KEY"}).messages, "has no site");
}

TEST_CASE_FIXTURE(Resuming, "resume: a folder without resume.json goes on by its events") {
    run({Json{{"memory", "The code is 8841"}, {"action", {navigate(site.url("/help"))}}}}, {"--max-steps", "1"});
    fs::remove(run_folder() / "resume.json");
    const Run ran = resume({}, {"--allowed-domains", "127.0.0.1"});
    CHECK_HOLDS(ran.messages, "are not known");
    CHECK_HOLDS(ran.last().whole, "8841");
    CHECK_HOLDS(ran.last().text, "Help page");
}

TEST_CASE_FIXTURE(Resuming, "resume: a link, a newer or damaged file and a wrong folder are refused") {
    run();
    const auto check_refused = [&](std::string_view words) {
        const Run ran = resume();
        CHECK(ran.status == 2);
        CHECK_HOLDS(ran.messages, words);
    };
    CHECK_HOLDS(call({"resume", "browser-runs"}).messages, "has no events.jsonl");
    write_atomically(run_folder() / "resume.json", R"({"version":2})");
    check_refused("newer browser-agent");
    write_atomically(run_folder() / "resume.json", "[");
    check_refused("is damaged");
    fs::create_symlink(write("diary", "Dear diary"), run_folder() / "step-002.jpg");
    check_refused("is a link");
}

TEST_CASE_FIXTURE(Resuming, "resume: a flag for one secret keeps the run's others") {
    environment.variables["FIRST"] = secret;
    environment.variables["SECOND"] = "Hk2-second-value";
    site.page("/", "Hk2-second-value");
    run({}, {"--secret", "first=env:FIRST", "--secret", "second=env:SECOND"});
    const Run ran = resume({}, {"Once more", "--secret", "first=env:FIRST@localhost"});
    CHECK_HOLDS(ran.last().text, "{{second}}");
}

}  // namespace browser_agent::testing
