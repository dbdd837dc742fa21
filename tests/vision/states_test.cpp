#include <doctest/doctest.h>

#include "tests/vision/page_cases.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Seeing, "a control's line gives its role, states and value") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<input aria-label=A value='say \"hi\"' required readonly>",
         R"(textbox "A" value="say \"hi\"" required readonly ()"},
        {"<input aria-label=A placeholder=Town>", R"(textbox "A" placeholder="Town" ()"},
        {"<textarea aria-label=A>one\ntwo</textarea>", R"(textbox "A" value="one\ntwo" multiline ()"},
        {"<div contenteditable aria-label=A>Dear <b>Ann</b></div>", R"(textbox "A" value="Dear Ann" multiline ()"},
        {"<body aria-label=A>Draft<script>document.designMode = 'on'</script>", R"(textbox "A" value="Draft")"},
        {"<input type=range aria-label=A min=1 max=9 value=4>", R"(slider "A" value="4" min="1" max="9" ()"},
        {"<p role=slider aria-label=A aria-valuenow=2 aria-valuetext=Warm>-", R"(slider "A" value="Warm" ()"},
        {"<input type=date aria-label=A value=2031-02-03>", R"(date "A" value="2031-02-03" ()"},
        {"<select aria-label=A><option>S<option selected>M</select>", R"(combobox "A" value="M" options="S | M" ()"},
        {"<input type=checkbox aria-label=A><script>$('input').indeterminate = true</script>",
         R"(checkbox "A" mixed ()"},
        {"<input type=checkbox aria-label=A checked><script>$('input').checked = false</script>", R"(checkbox "A" ()"},
        {"<p role=switch aria-checked=true>A", R"(switch "A" checked ()"},
        {"<p onclick='hit()'><input type=checkbox checked hidden>A", R"(clickable "A" checked ()"},
        {"<a href=/ aria-current=''>A</a>", R"(link "A" ()"},
        {"<p role=tab aria-selected=true>A", R"(tab "A" selected ()"},
        {"<details><summary>A</summary></details>", R"(button "A" collapsed ()"},
        {"<fieldset disabled><button>A</button></fieldset>", R"(button "A" disabled ()"},
        {"<button disabled style='pointer-events:none'>A</button>", R"(button "A" disabled ()"},
        {"<button aria-label=Basket>3</button>", R"(button "Basket" text="3" ()"},
        {"<button><i class=icon-trash></i></button>", R"(button "" hint="icon-trash" ()"},
        {"<button class=swatch style='padding:9px; background:teal'></button>", R"(hint="swatch" color="#008080" ()"},
        {"<svg><circle r=9 cx=9 cy=9 fill=red onclick=hit() /></svg>", R"(hint="circle" color="#ff0000" ()"},
    };
    for (const auto& [html, expected] : cases) {
        open(html);
        INFO(text());
        CHECK(shows(expected));
    }
}

TEST_CASE_FIXTURE(Seeing, "a drawing is mentioned, unless it is an icon or a decoration") {
    open("Sales<canvas></canvas>by month<svg aria-label=Map><path d='M0 0H9V9z'/></svg>");
    CHECK(shows("Sales (drawing) by month (image: Map)"));
    open("<svg width=24 height=24></svg><canvas aria-hidden=true></canvas>");
    CHECK_FALSE(shows("(drawing)"));
}

TEST_CASE_FIXTURE(Seeing, "passwords, one-time codes and card details are withheld") {
    const auto field = [](const std::string& attributes) {
        return PageCase{attributes, "<input value=493817 " + attributes + ">"};
    };
    for_each_page(
        {
            field("type=password"),
            field("autocomplete=current-password"),
            field("autocomplete=one-time-code"),
            field("autocomplete='billing cc-number'"),
            field("name=card_number"),
            field("name=creditCard id=first"),
            field("aria-label='Debit card *'"),
            field("name=user[pass] aria-label='New password:'"),
            field("name=otpCode"),
            field("id=cardCvc"),
            field("placeholder='Card number'"),
            field("style='-webkit-text-security:disc'"),
            {"by its label", "<label>Security code <input value=493817></label>"},
            {"by a loose label", "<div><label>Your card number</label><input value=493817></div>"},
            {"by a label that it names", "<p id=l>Security code</p><input aria-labelledby=l value=493817>"},
            {"inside another's label",
             "<label for=c>Use <input type=password value=493817></label><input id=c type=radio>"},
            {"as another's name", "<input id=p type=password value=493817><button aria-labelledby=p>Go</button>"},
        },
        [&] {
            CHECK(shows(" filled"));
            CHECK_FALSE(shows("493817"));
        });
}

TEST_CASE_FIXTURE(Seeing, "a password stays withheld when the page reveals it") {
    open(R"(<input type=password value=swordfish><button onclick="$('input').type = 'text'">Show</button>)");
    click("Show");
    CHECK_FALSE(shows("swordfish"));
}

TEST_CASE_FIXTURE(Seeing, "fields that only sound private show their values") {
    open(R"(<input name=passport value=P1><input name=footprint value=P2><input name=cardholder value=P3>
        <label>Email for your password reset <input value=P4></label>)");
    for (const char* value : {"\"P1\"", "\"P2\"", "\"P3\"", "\"P4\""}) CHECK(shows(value));
}

}  // namespace browser_agent::testing
