// Which of a run's words belong to a variable, and what is done where that cannot be told.
#include <doctest/doctest.h>

#include <string>

#include "tests/agent/flow/flowing.h"

namespace browser_agent::testing {

using namespace turn;

TEST_CASE_FIXTURE(Flowing, "a value that the page had all along, or that the task has itself, is not the variable's") {
    site.page("/",
              "<form action=/order><input name=item aria-label=Item><input name=count aria-label=Count>"
              "<input name=to aria-label='Address line 2'><button>Order</button></form>");
    site.page("/order", "Thanks");
    record("Buy {count} of {item} for Flat 2, 12 Elm Road", {"item=Order", "count=2"},
           {Json::array({type("Item", "Order"), type("Count", "2"), type("Address line 2", "Flat 2, 12 Elm Road")}),
            click("Order")});
    CHECK(replay({"item=Mug", "count=5"}).status == 0);
    CHECK(site.visits("/order").back().query == "item=Mug&count=5&to=Flat+2%2C+12+Elm+Road");
}

TEST_CASE_FIXTURE(Flowing, "values go into addresses escaped, and addresses follow the start URL") {
    site.page("/find", "<a href=/item/green-tea>Green Tea</a> <a href=/item/cups>Cups & mugs</a>");
    site.page("/item/green-tea", "Leaves");
    site.page("/item/cups", "China");
    record("Look up {item}", {"item=Green Tea"}, {navigate(site.url("/find?q=green+tea&page=1")), click("Green Tea")});
    options["startUrl"] = site.other();
    const Run ran = replay({"item=Cups & mugs"});
    CHECK(ran.result.at("finalUrl") == site.other("/item/cups"));
    CHECK(site.visits("/find").back().query == "q=Cups%20%26%20mugs&page=1");
}

TEST_CASE_FIXTURE(Flowing, "a flow that does not show a variable holds only for its value") {
    site.page("/", "<button onclick=hit('S')>S</button><button onclick=hit('L')>L</button>");
    CHECK_HOLDS(record("Choose {size}", {"size=large"}, {click("L")}).messages, "holds only where it is \"large\"");
    CHECK_HOLDS(mismatch({"size=small"}), "holds only where size is \"large\"");
    CHECK(site.hits() == R"(["L"])");

    // That the same steps serve another value says nothing of a third.
    CHECK(replay_with_model({"size=big"}, {click("L")}).status == 0);
    CHECK_HOLDS(mismatch({"size=small"}), "None of the flow's branches");
    CHECK(site.hits() == R"(["L","L"])");

    record("Is there a {size} one?", {"size=L"}, {act("find_text", {{"text", "L"}})});
    CHECK_LACKS(flow(), "onlyFor");
}

TEST_CASE_FIXTURE(Flowing, "a mend that drops or changes a variable's step stays with its run") {
    site.page("/",
              "<button onclick=hit('Acme')>Acme</button><button onclick=hit('Bolt')>Bolt</button>"
              "<button onclick=hit('Other')>Other</button><input aria-label=Note><a href=/saved>Save</a>");
    site.page("/saved", "Thanks");
    record("Pick {company}", {"company=Acme"}, {click("Acme"), click("Save")});
    const std::string recorded = flow();
    for (const Json& instead : {click("Other"), type("Note", "Nonesuch"), act("send_keys", {{"keys", "Escape"}})}) {
        CHECK(replay_with_model({"company=Nonesuch"}, {instead, click("Save")}).status == 0);
        CHECK(flow() == recorded);
    }
    CHECK(replay({"company=Bolt"}).status == 0);
    CHECK(site.hits() == R"(["Acme","Other","Bolt"])");
}

TEST_CASE_FIXTURE(Flowing, "a run with distinct values settles which of two equal ones goes where") {
    site.page("/",
              "<form action=/order><input name=a aria-label=Across><input name=b "
              "aria-label=Down><button>Cut</button></form>");
    site.page("/order", "Thanks");
    record("Cut {width} by {height}", {"width=20", "height=20"}, {type("Across", "20"), submit("Down", "20")});
    CHECK(replay_with_model({"width=30", "height=40"}, {type("Across", "30"), submit("Down", "40")}).status == 0);
    CHECK(replay({"width=50", "height=60"}).status == 0);
    CHECK(queries("/order") == "a=20&b=20 a=30&b=40 a=50&b=60");
}

TEST_CASE_FIXTURE(Flowing, "text that was copied from the page is typed again only if the page shows it again") {
    const auto show = [&](const std::string& code) {
        site.page("/", "<p>Your code is " + code + ".</p><form action=/check><input name=code aria-label=Code></form>");
    };
    site.page("/check", "Fine");
    show("K4711");
    record("Enter the code", {}, {submit("Code", "K4711")});
    CHECK(replay().status == 0);
    show("K9000");
    CHECK_HOLDS(mismatch(), "were not shown in this one");
    CHECK(queries("/check") == "code=K4711 code=K4711");
}

TEST_CASE_FIXTURE(Flowing, "a secret stays a placeholder, and a value that looks like one is typed as it is") {
    environment.variables["PASSWORD"] = "otter-in-a-hat";
    options["credentials"] = {{"password", {{"env", "PASSWORD"}}}};
    site.page("/",
              "<form action=/order><input type=password name=key aria-label=Password>"
              "<input name=note aria-label=Note><button>Send</button></form>");
    site.page("/order", "Thanks");
    record("Sign in with {{password}} and write {note}", {"note=Hi {{password}}"},
           {Json::array({type("Password", "{{password}}"), submit("Note", "Hi {{password}}")})});
    CHECK_LACKS(flow(), "otter");
    options.erase("startUrl");
    CHECK(replay({"note={{password}}"}).status == 0);
    CHECK(queries("/order") ==
          "key=otter-in-a-hat&note=Hi+%7B%7Bpassword%7D%7D key=otter-in-a-hat&note=%7B%7Bpassword%7D%7D");
    CHECK_LACKS(written(), "otter");
}

TEST_CASE_FIXTURE(Flowing, "a password that the task spells out is saved as a placeholder, which a secret fills") {
    site.page("/",
              "<form action=/in><input name=user aria-label=User><input type=password name=old aria-label=Old>"
              "<input type=password name=new aria-label=New><button>Send</button></form>");
    site.page("/in", "Thanks");
    const Run recorded =
        record("As ann, change otter-77 to otter-77-b.", {},
               {Json::array({type("User", "ann"), type("Old", "otter-77"), submit("New", "otter-77-b")})});
    CHECK_HOLDS(recorded.messages, "--secret password=");
    CHECK_HOLDS(flow(), "As ann, change {{password}} to {{password2}}.");
    CHECK_LACKS(flow(), "otter");
    CHECK_HOLDS(replay().messages, "Step 2 of the flow: It types the secret {{password}}, which is not given");

    environment.variables["OLD"] = "heron-88";
    environment.variables["NEW"] = "stoat-99";
    options["credentials"] = {{"password", {{"env", "OLD"}}}, {"password2", {{"env", "NEW"}}}};
    CHECK(replay().status == 0);
    CHECK(queries("/in") == "user=ann&old=otter-77&new=otter-77-b user=ann&old=heron-88&new=stoat-99");
}

TEST_CASE_FIXTURE(Flowing, "a variable does not choose the site that a secret may be typed on") {
    environment.variables["PASSWORD"] = "otter-in-a-hat";
    options = {{"credentials", {{"password", {{"env", "PASSWORD"}}}}}};
    const Run from_task = call(with({"run", "Sign in at {site}"}, {"site=" + site.url()}));
    CHECK_HOLDS(from_task.messages, "has no site to be typed on");
    const Run from_option = call(with({"run", "Sign in", "--start-url", "{site}"}, {"site=" + site.url()}));
    CHECK_HOLDS(from_option.messages, "has no site to be typed on");
    CHECK(site.visits("/").empty());
}

TEST_CASE_FIXTURE(Flowing, "a part of a value, typed or chosen, is not replayed for another value") {
    site.page("/", "<input aria-label=First><input aria-label=Street><button onclick=hit('Blue')>Blue</button>");
    record("Send to {name}", {"name=Ann Lee"}, {type("First", "Ann"), type("Street", "Ann Lee")});
    CHECK_HOLDS(mismatch({"name=Bob Ray"}), "holds only where name is \"Ann Lee\"");
    record("Buy {item}", {"item=Blue mug"}, {type("First", "Blue mug"), click("Blue")});
    CHECK_HOLDS(mismatch({"item=Red pot"}), "holds only where item is \"Blue mug\"");
    CHECK(site.hits() == R"(["Blue"])");

    record("Send to {place}", {"place=Elm Street"}, {type("Street", "Elm Street")});
    CHECK_LACKS(flow(), "onlyFor");
}

}  // namespace browser_agent::testing
