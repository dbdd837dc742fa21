// What a flow learns from later runs: branches for other values, and mends that are the site's and not a row's.
#include <doctest/doctest.h>

#include <string>

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {

using namespace turn;

namespace {

struct Enrolling : Flowing {
    Enrolling() { site.page("/saved", "Thanks"); }
    void show(const std::string& fields) {
        site.page("/",
                  "<form action=/saved><input name=name aria-label=Name>" + fields + "<button>Save</button></form>");
    }
    [[nodiscard]] std::string last_saved() const { return site.visits("/saved").back().query; }
};

std::string radio(const std::string& name) {
    return "<label><input type=radio name=way value=" + name + ">" + name + "</label>";
}

}  // namespace

TEST_CASE_FIXTURE(Enrolling, "each proven value has its steps, and any other goes to the model") {
    show("<label><input type=checkbox name=news>News</label><input name=phone aria-label=Phone>");
    record("Add {name} with {phone}, news: {news}", {"name=Ann", "phone=5550", "news=yes"},
           {type("Name", "Ann"), type("Phone", "5550"), click("News"), click("Save")});
    const Run other = replay_with_model({"name=Bob", "phone=", "news=no"}, {type("Name", "Bob"), click("Save")});
    CHECK(other.result.at("doneBy") == "model");
    replay_with_model({"name=Cyd", "phone=5551", "news=Y"},
                      {type("Name", "Cyd"), type("Phone", "5551"), click("News"), click("Save")});
    CHECK(Json::parse(flow()).at("branches").size() == 1);

    CHECK(replay({"name=Dee", "phone=", "news=no"}).status == 0);
    CHECK(last_saved() == "name=Dee&phone=");
    CHECK(replay({"name=Eve", "phone=5552", "news=Y"}).status == 0);
    CHECK(last_saved() == "name=Eve&news=on&phone=5552");
    CHECK_HOLDS(mismatch({"name=Fay", "phone=5553", "news=no"}), "None of the flow's branches");
}

TEST_CASE_FIXTURE(Enrolling,
                  "what the model worked out, compared or decided by a number holds for those values alone") {
    SUBCASE("a sum") {
        show("<input name=count aria-label=Count><input name=sum aria-label=Sum>");
        record("Bill {name} for {count} at 5 each", {"name=Ann", "count=3"},
               {type("Name", "Ann"), type("Count", "3"), submit("Sum", "15")});
    }
    SUBCASE("a rule") {
        show("<input name=count aria-label=Count><label><input type=checkbox name=bulk>Bulk</label>");
        record("Bill {name} for {count}. Tick Bulk above ten", {"name=Ann", "count=3"},
               {type("Name", "Ann"), submit("Count", "3")});
    }
    SUBCASE("a comparison") {
        show("<input name=count aria-label=Count>");
        site.page("/saved", "<ul><li>Acme 5 <button>Hire</button><li>Bolt 9 <button>Hire</button></ul>");
        record("Hire the cheapest for {count} of {name}", {"name=Ann", "count=3"},
               {type("Name", "Ann"), submit("Count", "3"), click("Hire")});
    }
    SUBCASE("a comparison of offers that all have the value") {
        show("<input name=count aria-label=Count>");
        site.page(
            "/saved",
            "<table><tr><td>Ann<td>Acme<td><button>Hire</button><tr><td>Ann<td>Bolt<td><button>Hire</button></table>");
        record("Hire the cheapest for {count} of {name}", {"name=Ann", "count=3"},
               {type("Name", "Ann"), submit("Count", "3"), click("Hire")});
    }
    SUBCASE("that there was nothing to do") {
        show("");
        record("Bill {name} if {count} is above ten", {"name=Ann", "count=3"}, {});
    }
    CHECK_HOLDS(mismatch({"name=Ann", "count=30"}), "holds only where count is \"3\"");
    CHECK(replay({"name=Ann", "count=3"}).status == 0);
}

TEST_CASE_FIXTURE(Enrolling, "a value that is typed as a password stays out of the file, whatever the steps rest on") {
    show("<input type=password name=key aria-label=Key>");
    record("Add {name} with {key}", {"name=Ann", "key=otter-77"}, {type("Name", "Dr Ann"), submit("Key", "otter-77")});
    CHECK_HOLDS(flow(), "onlyFor");
    CHECK_LACKS(flow(), "otter");
}

TEST_CASE_FIXTURE(Enrolling, "a password that two variables hold stays out of the file") {
    show("<input type=password name=a aria-label=Phrase><input type=password name=b aria-label=Repeat>");
    record("Add {name} with {key} and {again}", {"name=Ann", "key=otter-77", "again=otter-77"},
           {type("Name", "Ann"), type("Phrase", "otter-77"), submit("Repeat", "otter-77")});
    CHECK_HOLDS(flow(), "onlyFor");
    CHECK_LACKS(flow(), "otter");
}

TEST_CASE_FIXTURE(Enrolling, "a step that one start page needed is not taken for a change of the site") {
    for (const std::string id : {"1", "2"})
        site.page("/" + id, id == "1"
                                ? "<a href=/saved>Close</a>"
                                : "<button onclick=\"outerHTML = '<a href=/saved>Close</a>'\">Write off</button>");
    options["startUrl"] = site.url("/{id}");
    record("Close account {id}", {"id=1"}, {click("Close")});
    CHECK_LACKS(replay_with_model({"id=2"}, {click("Write off"), click("Close")}).messages, "was mended");
}

TEST_CASE_FIXTURE(Enrolling, "a box that was left alone for a no is not sent ticked when the site remembers a yes") {
    const auto show_box = [&](const std::string& state) {
        show("<input type=checkbox name=news aria-label=Letter " + state + ">");
    };
    show_box("");
    record("Add {name}, news: {news}", {"name=Ann", "news=no"}, {type("Name", "Ann"), click("Save")});
    show_box("checked");
    CHECK_HOLDS(mismatch({"name=Bob", "news=no"}), R"(step 2 of 2: The checkbox Letter is "on")");
    CHECK_HOLDS(replay_with_model({"name=Bob", "news=no"}, {click("Letter"), click("Save")}).messages, "was mended");
    for (const char* state : {"checked", ""}) {
        show_box(state);
        CHECK(replay({"name=Cyd", "news=no"}).status == 0);
        CHECK(last_saved() == "name=Cyd");
    }
}

TEST_CASE_FIXTURE(Enrolling, "a renamed field is mended at once, unless the flow is frozen") {
    show("");
    record("Add {name}", {"name=Ann"}, {type("Name", "Ann"), click("Save")});
    const std::string recorded = flow();
    site.page("/", "<form action=/saved><input name=name aria-label=Person><button>Save</button></form>");
    const Script mending{type("Person", "Bob"), click("Save")};
    model.play(mending);
    CHECK(call(with({"replay", "flow.json", "--wait", "0", "--frozen"}, {"name=Bob"})).status == 0);
    CHECK(flow() == recorded);
    CHECK_HOLDS(replay_with_model({"name=Bob"}, mending).messages, "+ 1. type textbox \"Person\"");
    CHECK(replay({"name=Cyd"}).status == 0);
    CHECK(last_saved() == "name=Cyd");
}

TEST_CASE_FIXTURE(Enrolling, "an option that two rows lacked is still chosen for the next that has it") {
    show(radio("Express") + radio("Post"));
    record("Send to {name} by express", {"name=Ann"}, {type("Name", "Ann"), click("Express"), click("Save")});
    show(radio("Post"));
    for (const char* name : {"name=Bob", "name=Cyd"}) replay_with_model({name}, {click("Post"), click("Save")});
    show(radio("Express") + radio("Post"));
    CHECK(replay({"name=Dee"}).status == 0);
    CHECK(last_saved() == "name=Dee&way=Express");
}

TEST_CASE_FIXTURE(Enrolling, "a further step takes effect once two rows in a row have needed it") {
    show("");
    record("Add {name}", {"name=Ann"}, {type("Name", "Ann"), click("Save")});
    const auto ask_first = [&] {
        site.page("/", "<form action=/sure><input name=name aria-label=Name><button>Save</button></form>");
        site.page("/sure", "<a href=/saved>Confirm</a>");
    };
    ask_first();
    CHECK_HOLDS(replay_with_model({"name=Bob"}, {click("Confirm")}).messages, "if the next run needs it too");
    show("");
    replay_with_model({"name=Cyd"}, {});
    ask_first();
    for (const char* name : {"name=Dee", "name=Dee"})
        CHECK_LACKS(replay_with_model({name}, {click("Confirm")}).messages, "was mended");
    CHECK_HOLDS(replay_with_model({"name=Eve"}, {click("Confirm")}).messages, "was mended");
    CHECK(replay({"name=Fay"}).status == 0);
}

TEST_CASE_FIXTURE(Enrolling, "signing in again becomes no part of a flow") {
    environment.variables["PASSWORD"] = "otter-in-a-hat";
    options["credentials"] = {{"password", {{"env", "PASSWORD"}}}};
    options["storageState"] = write("login.json", R"({"cookies": [], "origins": []})");
    site.page("/in",
              "<form action=/ onsubmit=\"document.cookie = 'in=1'\"><input type=password aria-label=Key></form>");
    const std::string guard = "<script>if (!document.cookie) location = '/in'</script>";
    const auto signed_in = [](const std::string& name) {
        return Script{submit("Key", "{{password}}"), type("Name", name), click("Save")};
    };
    show(guard);
    record("Add {name}", {"name=Ann"}, signed_in("Ann"));
    const std::string recorded = flow();
    CHECK_LACKS(recorded, "Key");
    for (const std::string name : {"Bob", "Cyd"})
        CHECK(replay_with_model({"name=" + name}, signed_in(name)).status == 0);
    CHECK(flow() == recorded);
}

}  // namespace browser_agent::testing
