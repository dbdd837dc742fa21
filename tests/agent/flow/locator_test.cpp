// Finding an element again: recorded on one page, looked for on another.
#include "agent/flow/locator.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/support/browsing.h"

namespace browser_agent::testing {
namespace {

struct Finding : Browsing {
    // Of the nth control with that name, in a run where item was "Tea".
    std::optional<Locator> record(const std::string& html, const std::string& name, std::size_t nth = 0) {
        open(html);
        const auto snapshot =
            snapshot_element(driver().observer().element(control(name, nth).index), std::nullopt, progress);
        return describe(snapshot.value(), Templater({{"item", "Tea"}}, "Buy"),
                        [](const std::string&, const std::string&) { return false; });
    }

    // What a click on the element hit, or else the error's code.
    std::string find(const std::optional<Locator>& locator, const std::string& html, const std::string& item = "Mug") {
        open(html);
        try {
            const Element found =
                locate(locator.value(), {{"item", item}}, driver().context().current(progress), progress);
            const Outcome outcome = act({{"action", "click"}, {"index", driver().observer().index_of(found)}});
            return outcome.error ? code_of(outcome) : Json::parse(site.hits()).back().get<std::string>();
        } catch (const Error& error) {
            return std::string(code_name(error.code()));
        }
    }
};

std::string button(const std::string& hit, const std::string& name = "Add") {
    return fmt::format("<button onclick=\"hit('{}')\">{}</button>", hit, name);
}

// With no button for an item that is "sold".
std::string rows(std::string_view form, const std::vector<std::string>& items, std::string_view sold = "") {
    std::string html;
    for (const std::string& item : items) {
        html +=
            fmt::format(fmt::runtime(form), item, item.size() + html.size(), item == sold ? "Sold out" : button(item));
    }
    return html;
}

}  // namespace

TEST_CASE_FIXTURE(Finding, "a control is found by the value in its row, however the rows are built") {
    for (const auto& [start, form] : std::vector<std::pair<std::string, std::string>>{
             {"<table>", "<tr><td>{}<td>${}<td>{}"},
             {"<ul>", "<li>{} - ${}.50 {}"},
             {"<div>", "<div class=card><h3><a href=#>{}</a></h3><div><i>${}</i>{}</div></div>"},
             {"<div>", "<p>{0} {2}</p>"},
             {"", "{0} {2}<br>"},
             {"", "<h2>{}</h2><p>Costs {}</p>{}"}}) {
        CAPTURE(form);
        const auto locator = record(start + rows(form, {"Teapot", "Tea", "Mug"}), "Add", 1);
        CHECK(find(locator, start + rows(form, {"Tea", "Mug holder", "Pot", "Mug"})) == "Mug");
        CHECK(find(locator, start + rows(form, {"Mug", "Tea"}, "Mug")) == "NOT_FOUND");
    }
}

TEST_CASE_FIXTURE(Finding, "two controls that fit are no match, unless they are links to one address") {
    const auto locator = record(button("one", "Pay"), "Pay");
    CHECK(find(locator, button("one", "Pay") + "<p style='height: 9000px'></p>" + button("two", "Pay")) ==
          "NOT_UNIQUE");
    CHECK(find(locator, "<p hidden>" + button("one", "Pay") + "</p>" + button("two", "PAY")) == "two");
    CHECK_FALSE(record(button("one") + button("two"), "Add", 1).has_value());

    const std::string link = "<a href=/cart onclick=\"hit('cart'); return false\">Cart</a>";
    CHECK(find(record(link, "Cart"), link + link) == "cart");

    const std::string save = "<p><input type=submit name=save value=Save></p>";
    const std::string form = "<form onsubmit=\"hit('saved'); return false\">" + save + "<input>" + save + "</form>";
    CHECK(find(record(form, "Save", 1), form) == "saved");
    CHECK(find(record(form, "Save"), form + form) == "NOT_UNIQUE");
}

TEST_CASE_FIXTURE(Finding, "a control that is alone in its list is still tied to its row") {
    const std::string_view form = "<li>{0} {2}";
    const auto locator = record(rows(form, {"Invoice 12"}), "Add");
    CHECK(find(locator, rows(form, {"Invoice 13"})) == "NOT_FOUND");
    CHECK(find(locator, rows(form, {"Invoice 13", "Invoice 12"})) == "Invoice 12");
}

TEST_CASE_FIXTURE(Finding, "sections, columns and dialogs tell elements of one name apart") {
    const auto set = [](const std::string& name) {
        return fmt::format("<fieldset><legend>{}</legend><ul><li>{}</ul></fieldset>", name, button(name));
    };
    CHECK(find(record(set("Billing") + set("Shipping"), "Add", 1), set("Shipping") + set("Billing")) == "Shipping");

    const auto table = [](const std::string& one, const std::string& two) {
        return fmt::format("<table><tr><th><th>{}<th>{}<tr><td>Ann<td>{}<td>{}", one, two, button(one), button(two));
    };
    CHECK(find(record(table("Read", "Write"), "Add", 1), table("Write", "Read")) == "Write");

    const auto asks = [](const std::string& question) {
        return fmt::format("<div role=dialog><p>{}</p>{}</div>", question, button("yes", "Yes"));
    };
    const auto yes = record(asks("Remove Tea?"), "Yes");
    CHECK(find(yes, asks("Remove Mug?")) == "yes");
    CHECK(find(yes, asks("Close your account?")) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Finding, "a control without a name is known by an attribute") {
    const auto icon = [](const std::string& name) {
        return fmt::format("<button name={0} onclick=\"hit('{0}')\"></button>", name);
    };
    const auto locator = record("Tools " + icon("print") + icon("erase"), "");
    CHECK(find(locator, icon("erase") + icon("print")) == "print");
    CHECK(find(locator, "Tools " + icon("erase")) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Finding, "counts and prices in a name may change, and other numbers may not") {
    CHECK(find(record(button("", "Cart (2)"), "Cart (2)"), button("cart", "Cart (11)")) == "cart");
    CHECK(find(record(button("", "Pay $3.50"), "Pay $3.50"), button("pay", "Pay $1,200.00")) == "pay");
    CHECK(find(record(button("", "Give $5") + button("", "Give $50"), "Give $5"), button("50", "Give $50")) ==
          "NOT_FOUND");
    CHECK(find(record(button("", "Erase disk 1"), "Erase disk 1"), button("2", "Erase disk 2")) == "NOT_FOUND");
}

TEST_CASE_FIXTURE(Finding, "a control is found in its own frame, in a closed shadow root, and without a role") {
    site.page("/card", button("card", "Pay"));
    site.page("/advert", button("advert", "Pay"));
    const std::string card = "<iframe title=Card src=" + site.other("/card") + "></iframe>";
    const std::string advert = "<iframe src=/advert></iframe>";
    CHECK(find(record(card + advert, "Pay"), button("page", "Pay") + advert + card) == "card");

    const std::string hidden = "<my-box><template shadowrootmode=closed>" + button("inside") + "</template></my-box>";
    CHECK(find(record(hidden, "Add"), "<p style='height: 9000px'></p>" + hidden) == "inside");

    const auto tile = [](const std::string& name) {
        return fmt::format("<div onclick=\"hit('{0}')\" style='cursor: pointer'><div>{0}</div></div>", name);
    };
    CHECK(find(record(tile("Tea") + tile("Mug"), "Tea"), tile("Pot") + tile("Mug")) == "Mug");
}

TEST_CASE_FIXTURE(Finding, "a value in another column does not make a row the right one") {
    const auto row = [](const std::string& item, const std::string& partner) {
        return fmt::format("<tr><td>{}<td>{}<td>{}", item, partner, button(item));
    };
    for (const std::string start : {"<table><tr><th>Item<th>Goes with<th>", "<table>"}) {
        CAPTURE(start);
        const auto locator = record(start + row("Tea", "Pot") + row("Cup", "Tea"), "Add");
        CHECK(find(locator, start + row("Cup", "Mug") + row("Tea", "Pot")) == "NOT_FOUND");
        CHECK(find(locator, start + row("Cup", "Mug") + row("Mug", "Jar")) == "Mug");
    }
}

}  // namespace browser_agent::testing
