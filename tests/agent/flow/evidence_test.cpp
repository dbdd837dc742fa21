// A replayed step goes on only if what came of it agrees with the recorded run.
#include <doctest/doctest.h>

#include <string>

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

struct Posting : Flowing {
    Posting() {
        site.page("/api", "");
        show("");
    }
    // The page says what the server answers.
    void show(const std::string& more) {
        site.page("/", R"html(<form onsubmit="fetch('/api', {method: 'POST', body: $('input').value})
            .then((answer) => $('p').textContent = answer.headers.get('said') ?? ''); return false">
            <input aria-label=Ware maxlength=9>)html" +
                           more + "<button>Kaufen</button></form><p></p>");
    }
    void answer_with(const std::string& words) { site.file("/api", {.headers = {{"said", words}}}); }
    void record_purchase() {
        record("Buy {item}", {"item=Tea"}, {Json::array({type("Ware", "Tea"), click("Kaufen")})});
    }
};

}  // namespace

TEST_CASE_FIXTURE(Posting, "a replay fails unless the server takes the write that it took in the recorded run") {
    record_purchase();
    CHECK_HOLDS(flow(), "POST /api 2xx");
    CHECK(replay({"item=Mug"}).result.at("doneBy") == "replay");
    site.file("/api", {.status = 500});
    CHECK_HOLDS(mismatch({"item=Mug"}), "the request POST /api failed");
    CHECK_HOLDS(text_at(replay_with_model({"item=Mug"}, {done()}).result, "result"), "no server took the request");
    show("<input required aria-label=Telefon>");
    CHECK_HOLDS(mismatch({"item=Mug"}), "the page said \"Telefon: ");
    site.page("/", "<input aria-label=Ware><button>Kaufen</button>");
    CHECK_HOLDS(mismatch({"item=Mug"}), "POST /api 2xx did not follow");
}

TEST_CASE_FIXTURE(Posting, "a run whose write failed is not done and teaches no flow, whatever the page says") {
    site.file("/api", {.status = 500, .headers = {{"said", "Gekauft"}}});
    model.play({type("Ware", "Tea"), click("Kaufen")});
    CHECK(call(with({"run", "Buy {item}", "--save-flow", "flow.json"}, {"item=Tea"})).status == 1);
    CHECK_FALSE(fs::exists(home() / "flow.json"));
}

TEST_CASE_FIXTURE(Posting, "the page's answer to a write must be the recorded one, but for values and numbers") {
    answer_with("Tea gekauft, Nr. A17");
    record_purchase();
    answer_with("Mug gekauft, Nr. B20");
    CHECK(replay({"item=Mug"}).status == 0);
    answer_with("Mug ist ausverkauft");
    CHECK_HOLDS(mismatch({"item=Mug"}), "the page did not answer");
}

TEST_CASE_FIXTURE(Posting, "an alert stops a replay, unless the recorded run met it or the start page had it") {
    show("<script>onsubmit = () => alert('Danke')</script>");
    record_purchase();
    show("<b role=alert>Heute Wartung</b><script>onsubmit = () => alert('Danke')</script>");
    CHECK(replay({"item=Mug"}).status == 0);
    show("<script>onsubmit = () => alert('Nein.')</script>");
    CHECK_HOLDS(mismatch({"item=Mug"}), "the page said \"Nein.\"\n");
    show("<script>onsubmit = () => $('input').ariaInvalid = true</script>");
    CHECK_HOLDS(mismatch({"item=Mug"}), "marks \"Ware\" as invalid");
}

TEST_CASE_FIXTURE(Posting, "a flow of version 1 goes on past an alert, and not past a failed write") {
    write("flow.json", R"({"version": 1, "task": "Buy", "steps": [
        {"action": "click", "target": {"role": "button", "name": "Kaufen"}}]})");
    show("<script>onsubmit = () => alert('Danke')</script>");
    CHECK(replay().status == 0);
    site.file("/api", {.status = 503});
    CHECK_HOLDS(mismatch(), "POST /api failed");
}

TEST_CASE_FIXTURE(Posting, "a value that was cut is not sent, and a model that sends it has not done the task") {
    record_purchase();
    CHECK_HOLDS(mismatch({"item=Teapot stand"}), "step 1 of 2: It was done, but textbox \"Ware\" holds \"Teapot st\"");
    CHECK(site.visits("/api").size() == 1);

    const Run sent = replay_with_model({"item=Teapot stand"}, {click("Kaufen")});
    CHECK(sent.status == 1);
    CHECK_HOLDS(to_text(sent.result.at("warnings")), "Teapot st");
    CHECK(replay_with_model({"item=Teapot stand"}, {type("Ware", "Teapot"), click("Kaufen")}).status == 1);
    const Run shortened = replay_with_model({"item=Teapot stand"}, {type("Ware", "Stand"), click("Kaufen")});
    CHECK(shortened.status == 0);
    CHECK(shortened.result.at("doneBy") == "mend");
}

TEST_CASE_FIXTURE(Posting, "a value that the page cuts as its field is left counts too") {
    record_purchase();
    show("<script>$('input').onchange = ({target}) => target.value = target.value.split('.')[0]</script>");
    CHECK_HOLDS(mismatch({"item=Mug.git"}), R"(textbox "Ware" holds "Mug")");
    CHECK(replay({"item=Mug."}).status == 0);
    model.play({submit("Ware", "Pot.git")});
    const Run ran = call(with({"run", "Buy {item}"}, {"item=Pot.git"}));
    CHECK_HOLDS(ran.last().text, "as it was left: it holds \"Pot\"");
    CHECK(ran.status == 1);
}

TEST_CASE_FIXTURE(Posting, "a model's list of actions ends at a value that was cut") {
    model.play({Json::array({type("Ware", "Teapot stand"), click("Kaufen")})});
    CHECK_HOLDS(call(with({"run", "Buy"}, {})).last().text, "did not run: a field holds less");
    CHECK(site.visits("/api").empty());
}

TEST_CASE_FIXTURE(Flowing, "a replay waits for a slow answer before its next step, and for an autosave at its end") {
    site.page("/", R"html(<button onclick="fetch('/find').then(() => shown = 'right')">Open</button>
        <button onclick=hit(shown)>Close</button><script>shown = 'wrong'</script>
        <input aria-label=Note oninput="clearTimeout(window.due); due = setTimeout(() => hit(value), 1500)">)html");
    site.page("/find", "");
    const auto once_saved = [&](const View&) {
        REQUIRE(eventually([&] { return contains(site.hits(), "Tea"); }));
        return act("wait", {{"ms", 200}});
    };
    record("Note {item}", {"item=Tea"}, {click("Open"), click("Close"), type("Note", "Tea"), once_saved});
    site.page("/find", "", 6500ms);
    CHECK(replay({"item=Mug"}).status == 0);
    CHECK(site.hits() == R"(["right","Tea","right","Mug"])");
}

TEST_CASE_FIXTURE(Flowing, "a flow that was learnt where a search found nothing stops where it finds something") {
    site.page(
        "/",
        R"html(<input aria-label=Company oninput="$('p').innerHTML = value == 'Acme' ? '<button>Acme Ltd</button>' : ''">
        <p></p><button onclick=hit(1)>Create</button>)html");
    record("Create {company} if it is missing", {"company=Bolt"},
           {Json::array({type("Company", "Bolt"), click("Create")})});
    CHECK_HOLDS(mismatch({"company=Acme"}), "offers a choice for company");
    CHECK(replay({"company=Cork"}).status == 0);
    CHECK(site.hits() == "[1,1]");
}

TEST_CASE_FIXTURE(Flowing, "a drop that only the page around its target answers counts if the file is sent") {
    const auto show = [&](const std::string& on_drop) {
        site.page("/",
                  "<button>Attach</button><script>ondragover = (event) => event.preventDefault();"
                  "ondrop = (event) => { event.preventDefault(); " +
                      on_drop + " }</script>");
    };
    site.page("/api", "");
    options["uploads"] = Json::array({write("a.txt", "A")});
    write("flow.json", R"({"version": 2, "task": "Attach it", "steps": [
        {"action": "upload_file", "target": {"role": "button", "name": "Attach"}, "path": "a.txt"}]})");
    show("");
    CHECK_HOLDS(mismatch(), "answered the drop, and it sent nothing");
    show("fetch('/api', {method: 'POST', body: event.dataTransfer.files[0]})");
    CHECK(replay().status == 0);
    CHECK(site.visits("/api").size() == 1);
}

}  // namespace browser_agent::testing
