// What a resumed run remembers, where it is, and what it never does again.
#include <doctest/doctest.h>

#include <fstream>

#include "tests/agent/resume/resuming.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Resuming, "resume: steps count from there, usage counts whole, and the model keeps its memory") {
    const Run first = run({Json{{"memory", "The code is 8841"}, {"action", {click("Sign in")}}}}, {"--max-steps", "1"});
    CHECK_HOLDS(first.messages, "To go on: browser-agent resume " + run_folder().string());

    const Run second = resume({act("reload")});
    CHECK(second.stop_reason() == "max_steps");
    CHECK_HOLDS(second.last().text, "Step 2 of 2.");
    CHECK_HOLDS(second.last().text, signed_in);
    CHECK_HOLDS(second.last().whole, "The code is 8841");
    CHECK_HOLDS(second.last().whole, "click link \"Sign in\"");

    const Run third = resume({done("Found")}, {"--max-steps", "5"});
    CHECK_HOLDS(third.last().text, "Step 3 of 7.");
    CHECK_LACKS(third.messages, "To go on");
    CHECK(third.result.at("usage").at("calls") == 3);
    CHECK(third.result.at("steps").size() == 3);
    CHECK(third.result.at("steps").at(0) == first.result.at("steps").at(0));
    CHECK(third.result.at("initialActions") == first.result.at("initialActions"));
    CHECK(site.visits("/").size() == 1);
    CHECK(site.visits("/sign-in").size() == 1);
    CHECK(call({"usage", "--json"}).result.at("total").at("calls") == 3);
}

TEST_CASE_FIXTURE(Resuming, "resume: a budget counts the whole run, and the closing lines raise one that is spent") {
    CHECK_HOLDS(run({click("Sign in")}, {"--max-tokens", "1000"}).messages, " --max-tokens 2100\n");
    const Run spent = resume();
    CHECK(spent.stop_reason() == "budget");
    CHECK(spent.views.empty());
    CHECK(resume({}, {"--max-tokens", "2100"}).status == 0);
}

TEST_CASE_FIXTURE(Resuming, "resume: the answer to a form is told of, and is not asked for again") {
    const Json order = Json::array({type("Item", "Tea"), click("Order")});
    SUBCASE("after a kill") {
        run_and_kill({order});
    }
    SUBCASE("after the last step") {
        run({order}, {"--max-steps", "1"});
    }
    const Run ran = resume();
    CHECK_HOLDS(ran.last().text, "Your number is 4471.");
    CHECK_HOLDS(ran.last().text, "Do not send it again");
    CHECK_HOLDS(ran.last().text, "Front page");
    CHECK(site.visits("/order").size() == 1);
}

TEST_CASE_FIXTURE(Resuming, "resume: a value that was cut before a kill still counts, until it is typed whole") {
    site.page("/", "<form method=post action=/order><input aria-label=Item maxlength=3><button>Order</button></form>");
    const Script script{type("Item", "Teapot"), click("Order"), never_answers()};
    model.play(script);
    start({"run", "Order {item}", "--var", "item=Teapot", "--start-url", site.url()});
    kill_when([&] { return model.views().size() == script.size(); });
    const Run cut = resume();
    CHECK(cut.stop_reason() == "fail");
    CHECK(cut.result.at("warnings").size() == 1);
    CHECK_HOLDS(cut.messages, "did not keep all that was typed");

    site.page("/", "<input aria-label=Item>");
    const Run whole = resume({type("Item", "Teapot")});
    CHECK(whole.stop_reason() == "done");
    CHECK(whole.result.at("warnings") == cut.result.at("warnings"));
}

TEST_CASE_FIXTURE(Resuming, "resume: an action that was cut off has an unknown outcome, and the rest did not run") {
    site.page("/order", "Thank you", 60s);
    start_run({Json::array({click("Order"), navigate(site.url("/help"))})});
    const auto has_ordered = [&] { return posts_to("/order") == 1; };
    SUBCASE("by a kill") {
        kill_when(has_ordered);
    }
    SUBCASE("by Ctrl-C") {
        kill_when(has_ordered, SIGINT);
    }
    const Run ran = resume();
    CHECK_HOLDS(ran.last().text, "click button \"Order\"");
    CHECK_HOLDS(ran.last().text, "may or may not have taken effect");
    CHECK_HOLDS(ran.last().text, "The last 1 of your actions did not run");
    CHECK(ran.result.at("steps").at(0).at("actions").at(0).at("ok") == false);
    CHECK(site.visits("/order").size() == 1);
    CHECK(site.visits("/help").empty());
}

TEST_CASE_FIXTURE(Resuming, "resume: a program that was cut off is told of with how far it got, and its files stay") {
    site.page("/", "<a href=/bill.csv>Export</a><button onclick=hit(1)>Add</button><a href=/order>Order</a>");
    site.file("/bill.csv", {.body = "total\n41\n", .headers = {{"Content-Disposition", "attachment"}}});
    site.page("/order", "Thank you", 60s);
    start_run({click("Export"), act("run_javascript", {{"code", R"(await files.write('notes.md', 'Half done');
        for (const name of ['Add', 'Add', 'Order', 'Add']) await tab.getByText(name).click();)"}})});
    const auto has_ordered = [&] { return site.visits("/order").size() == 1; };
    SUBCASE("by a kill") {
        kill_when(has_ordered);
    }
    SUBCASE("by Ctrl-C") {
        kill_when(has_ordered, SIGINT);
    }
    const Run ran =
        resume({Json::array({act("read_file", {{"path", "notes.md"}}), act("read_file", {{"path", "bill.csv"}})})});
    const std::string& told = ran.views.at(0).text;
    CHECK_HOLDS(told, "The program had done");
    CHECK_HOLDS(told, "may or may not have taken effect");
    CHECK_HOLDS(told, R"(The run's files: "bill.csv", "notes.md")");
    CHECK_HOLDS(ran.last().text, "Half done");
    CHECK_HOLDS(ran.last().text, "41");
    CHECK(ran.result.at("steps").at(1).at("actions").size() == 1);
    CHECK(ran.result.at("files").size() == 1);
    CHECK(site.hits() == "[1,1]");
    CHECK(has_ordered());
}

TEST_CASE_FIXTURE(Resuming, "resume: the start URL and initialActions do not run again, even if given again") {
    options["initialActions"] = {navigate(site.url("/sign-in"))};
    run({}, {"--max-steps", "1"});
    const Run ran = resume({}, {"--config", home() / "options.json", "--start-url", site.url()});
    CHECK_HOLDS(ran.last().text, signed_in);
    CHECK(site.visits("/").size() == 1);
    CHECK(site.visits("/sign-in").size() == 1);
    CHECK_HOLDS(resume({}, {"--start-url", site.url("/help")}).last().text, "Help page");
}

TEST_CASE_FIXTURE(Resuming, "resume: a run that never began is opened as it would have been") {
    before_browser("test -e ready || exit 1");
    CHECK(run().status == 3);
    write("ready", "");
    const Run ran = resume();
    CHECK_HOLDS(ran.last().text, "Front page");
    CHECK_LACKS(ran.messages, "Warning");
}

TEST_CASE_FIXTURE(Resuming, "resume: every tab is back, and the same one is current") {
    run_and_kill({click("Help"), act("navigate", {{"url", site.url("/inside")}, {"newTab", true}}),
                  act("switch_tab", {{"tab", 2}})});
    const Run ran = resume({act("switch_tab", {{"tab", 1}}), act("switch_tab", {{"tab", 3}})});
    CHECK_HOLDS(ran.views.at(0).text, "Help page");
    CHECK_HOLDS(ran.views.at(1).text, "Front page");
    CHECK_HOLDS(ran.views.at(2).text, "Inside");
}

TEST_CASE_FIXTURE(Resuming, "resume: further tasks follow one another, with their answers, downloads and report") {
    site.page("/", "<a href=/bill.csv>Export</a>");
    site.file("/bill.csv", {.body = "total\n41\n", .headers = {{"Content-Disposition", "attachment"}}});
    const Run first = run({click("Export"), done("It costs 41 euros")});
    CHECK_HOLDS(resume({done("44 dollars")}, {"Now convert it"}).last().whole,
                "is done: Do as the page says.\nYour answer: It costs 41 euros\nTask: Now convert it");
    const Run last = resume({}, {"Now round it", "--report"});
    CHECK_HOLDS(last.last().whole, "is done: Now convert it\nYour answer: 44 dollars\nTask: Now round it");
    CHECK(last.result.at("furtherTasks") == Json{"Now convert it", "Now round it"});
    CHECK(last.result.at("downloads") == first.result.at("downloads"));
    CHECK(last.result.at("downloads").size() == 1);
    CHECK_HOLDS(read_file(run_folder() / "report.html"), "Now convert it");
}

TEST_CASE_FIXTURE(Resuming, "resume: words for an unfinished run add to its task, and the user's answers are kept") {
    use_terminal();
    start_run({act("ask_user", {{"question", "Which size?"}}), act("fail", {{"reason", "No colour"}})});
    answer("Which size?", "Medium");
    finish();
    const Run ran = resume({}, {"Take blue"});
    CHECK_HOLDS(ran.last().whole, "Task: Do as the page says.\nThe user has added: Take blue");
    CHECK_HOLDS(ran.last().whole, "the user said: Medium");
}

TEST_CASE_FIXTURE(Resuming, "resume: a run that is still going is refused, and one that was killed has no result") {
    const auto second_resume = [&] {
        Program other;
        return other.call({"resume", run_folder()});
    };
    SUBCASE("the first part") {
        start_run({never_answers()});
    }
    SUBCASE("a resumed part") {
        run();
        start_resume({never_answers()});
    }
    REQUIRE(eventually([&] { return model.views().size() == 1; }));
    const Run refused = second_resume();
    CHECK(refused.status == 2);
    CHECK_HOLDS(refused.messages, "is still going");
    kill_when([] { return true; });
    CHECK_FALSE(fs::exists(run_folder() / "result.json"));
    call({"report", run_folder()});
    CHECK_HOLDS(read_file(run_folder() / "report.html"), R"("ending":null)");
}

TEST_CASE_FIXTURE(Resuming, "resume: a torn last line is told of, and spoils no later event") {
    run_and_kill({click("Sign in")});
    std::ofstream(run_folder() / "events.jsonl", std::ios::app) << R"({"type":"action_sta)";
    CHECK_HOLDS(resume().last().text, "record is lost");
    CHECK_HOLDS(read_file(run_folder() / "events.jsonl"), "action_sta\n{\"type\":\"run_resumed\"");
}

TEST_CASE_FIXTURE(Resuming, "resume: a job of a batch goes on with its row and the batch's limits") {
    model.play({click("Sign in")});
    call({"batch", write("jobs.csv", "item\nTea\n"), "--task", "Buy {item}", "--results", "results.jsonl",
          "--start-url", site.url(), "--allowed-domains", "127.0.0.1", "--max-steps", "1"});
    CHECK_FALSE(fs::exists(logins()));
    const Run ran = resume({navigate(site.other())}, {"--max-steps", "2"});
    CHECK_HOLDS(ran.last().whole, "Task: Buy Tea");
    CHECK(ran.codes() == "ok DOMAIN_BLOCKED");
    CHECK_HOLDS(ran.messages, "results file will not show");
}

TEST_CASE_FIXTURE(Resuming, "resume: the model learns why a replay failed") {
    run({Json::array({type("Item", "Tea"), click("Order")})}, {"--save-flow", "flow.json"});
    fs::remove_all(home() / "browser-runs");
    site.file("/order", {.body = "Out of order", .status = 500});
    CHECK(call({"replay", "flow.json", "--offline", "--config", "options.json", "--json"}).status != 0);
    CHECK_HOLDS(resume().last().whole, "The replay failed");
}

}  // namespace browser_agent::testing
