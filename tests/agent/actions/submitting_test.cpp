#include <string>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {
namespace {

struct Submitting : Acting {
    // The first of the fields has the name "F".
    Outcome submit_to(const std::string& fields, const std::string& text) {
        open("<form onsubmit='hit(elements[0].value); return false'><input aria-label=F " + fields +
             "<button id=go>Go</button></form><dialog id=offer><button onclick=hit(0)>Subscribe</button></dialog>");
        return act("type", "F", {{"text", text}, {"submit", true}});
    }
};

}  // namespace

TEST_CASE_FIXTURE(Submitting, "a cut text is not sent, though the field is private or passes the focus on") {
    const std::string box = "maxlength=1 oninput=nextSibling.focus()>";
    CHECK(failure_of(submit_to("type=password maxlength=6>", "hunter!")) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(submit_to("maxlength=5 oninput='value.length == 5 && go.focus()'>", "1234567").spoilt.has_value());
    CHECK(submit_to(box + "<input " + box, "123").spoilt.has_value());
    CHECK(told(submit_to(box + "<input " + box, "42")) == Contains("Pressed Enter"));
    CHECK(site.hits() == R"(["4"])");
}

TEST_CASE_FIXTURE(Submitting, "an amount that a mask has made another of is not sent") {
    const auto mask = [](const std::string& amount) {
        return R"(oninput="const digits = +value.replace(/\D/g, ''); value = '$' + )" + amount + "\">";
    };
    const std::string cents = mask("(digits / 100).toFixed(2)");
    const std::string dollars = mask("digits.toLocaleString('en')");
    CHECK(submit_to(cents, "12").spoilt.has_value());
    CHECK(submit_to(dollars, "12.50").spoilt.has_value());
    submit_to(cents, "12.10");
    submit_to(dollars, "1250");
    submit_to(dollars, "7");
    CHECK(site.hits() == R"(["$12.10","$1,250","$7"])");
}

TEST_CASE_FIXTURE(Submitting, "Enter is pressed in the field, or not at all") {
    const auto afterwards = [](const std::string& code) {
        return "oninput='clearTimeout(window.timer); timer = setTimeout(() => " + code + ", 200)'>";
    };
    const Outcome covered = submit_to(afterwards("offer.showModal()"), "one");
    CHECK(told(covered) == Contains("Enter was not pressed"));
    CHECK(covered.ends_list);
    submit_to(afterwards("this.replaceWith(this.cloneNode())"), "two");
    submit_to(afterwards("this.blur()"), "three");
    CHECK(site.hits() == R"(["two","three"])");
}

TEST_CASE_FIXTURE(Submitting, "a space of the text presses no button that has taken the focus") {
    const Outcome covered = submit_to("oninput='value.length == 3 && offer.showModal()'>", "Mary Ann Lee");
    CHECK(failure_of(covered) == "ELEMENT_NOT_ACTIONABLE, committed");
    CHECK(told(covered) == Contains("Subscribe"));
    CHECK(site.hits() == "[]");
}

TEST_CASE_FIXTURE(Submitting, "without secrets, a placeholder is text, but no password") {
    CHECK(failure_of(submit_to("type=password>", "{{password}}")) == "NOT_FOUND");
    submit_to("type=password>", "a{{b}}");
    submit_to(">", "{{name}}");
    CHECK(site.hits() == R"(["a{{b}}","{{name}}"])");
}

}  // namespace browser_agent::testing
