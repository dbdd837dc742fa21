#include <doctest/doctest.h>

#include "base/text.h"
#include "tests/vision/page_cases.h"

namespace browser_agent::testing {
namespace {

class Searching : public Seeing {
public:
    Outcome find(const std::string& text) { return act({{"action", "find_text"}, {"text", text}}); }

    std::string complaint_at(const std::string& text) {
        const Outcome outcome = find(text);
        return outcome.error ? outcome.error->what() : "";
    }
};

std::string virtual_list(int rows, const std::string& attributes) {
    return fmt::format(R"html(<div id=list {}><div id=rows style="position:relative;height:{}px"></div></div><script>
        (list.onscroll = () => rows.innerHTML = Array.from({{length: 11}}, (_, n) => n + (list.scrollTop / 30 | 0))
          .map((n) => `<div style="position:absolute;top:${{n * 30}}px">Part ${{n}}.</div>`).join(''))()</script>)html",
                       attributes, rows * 30);
}

}  // namespace

TEST_CASE_FIXTURE(Searching, "a match makes no word of what stands in two blocks") {
    open("<p style=display:flex;gap:9px><span>Part 2</span><span>37</span><p>un<b>broken</b>");
    CHECK(code_of(find("Part 237")) == "NOT_FOUND");
    CHECK(code_of(find("Part 2 37")) == "ok");
    CHECK(code_of(find("unbroken")) == "ok");
}

TEST_CASE_FIXTURE(Searching, "find_text looks into fields and at names, and wait does not") {
    open(R"(<input aria-label=Town value=Bergen><input type=password value=Hidden9><button aria-label=Archive></button>
        <input name=card_number value=4111><input type=hidden value=Hidden9>)");
    CHECK(contains(output_text(find("berg")), R"("Bergen", in the value of textbox "Town")"));
    CHECK(contains(output_text(find("archive")), "in the name of button"));
    CHECK(code_of(find("Hidden9")) == "NOT_FOUND");
    CHECK(code_of(find("4111")) == "NOT_FOUND");
    CHECK(code_of(act({{"action", "wait"}, {"text", "Bergen"}, {"ms", 0}})) != "ok");
}

TEST_CASE_FIXTURE(Searching, "a guess at a secret in a field is not confirmed") {
    resources.secrets.redactor().add("key", "zebra-quartz-violin");
    open("<textarea>key: zebra-quartz-violin</textarea>");
    CHECK(code_of(find("zebra-qu")) == "NOT_FOUND");
    CHECK_FALSE(contains(output_text(find("key")), "zebra"));
}

TEST_CASE_FIXTURE(Searching, "a word that is selected in a field is what typing replaces") {
    open("<textarea aria-label=Note oninput=hit(value)>Leaves on Tuesday at noon</textarea>");
    CHECK(code_of(act({{"action", "find_text"}, {"text", "Tuesday"}, {"select", true}})) == "ok");
    CHECK(code_of(act({{"action", "type"}, {"text", "Friday"}, {"clear", false}})) == "ok");
    CHECK(shows("value=\"Leaves on Friday at noon\""));
}

TEST_CASE_FIXTURE(Searching, "an editor that moves its own lines is asked to show a match past its edge") {
    open(R"html(<div id=port style="height:100px;overflow:hidden;line-height:20px">
        <textarea aria-label=Code style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea>
        <div id=lines></div></div><script>let first = 0; const draw = () =>
          lines.innerHTML = Array.from({length: 7}, (_, n) => `<div>Line ${first + n}.</div>`).join('');
        port.onwheel = (event) => draw(first += Math.round(event.deltaY / 20)); draw()</script>)html");
    CHECK(code_of(find("Line 6.")) == "ok");
    CHECK(shows("Line 6."));
    CHECK_FALSE(shows("above="));
}

TEST_CASE_FIXTURE(Searching, "a match in a frame is said to lie behind the dialog of the page around it") {
    const std::string page = "<iframe srcdoc='<p>Total due'></iframe><dialog id=consent>Cookies?</dialog>";
    open(page);
    CHECK(contains(output_text(find("Total due")), "is in view"));
    open(page + "<script>consent.showModal()</script>");
    CHECK(contains(output_text(find("Total due")), "lies behind dialog"));
}

TEST_CASE_FIXTURE(Searching, "a virtual list is searched, however it is wired") {
    const std::string size = "height:300px;width:400px;overflow:";
    for_each_page(
        {{"plain", virtual_list(90, "style=" + size + "auto")},
         {"with a listener", virtual_list(90, "onclick='' style=" + size + "auto")},
         {"without a scroll bar", virtual_list(90, "style=" + size + "hidden")},
         {"whose filter holds the text", "<input value='Part 80.'>" + virtual_list(90, "style=" + size + "auto")}},
        [&] {
            CHECK(contains(output_text(find("Part 80.")), "Match 1 of"));
            CHECK(shows("\nPart 80.\n"));
            CHECK(contains(complaint_at("Part 900."), "does not show"));
            CHECK(shows("\nPart 80.\n"));
        });
}

TEST_CASE_FIXTURE(Searching, "a list that the window scrolls is searched, and so is one that runs across") {
    open(R"html(<div id=rows style="position:relative;height:6000px"></div><footer>Foot</footer><script>
        (onscroll = () => rows.innerHTML = Array.from({length: 28}, (_, n) => n + (scrollY / 30 | 0)).filter((n) => n < 200)
          .map((n) => `<div style="position:absolute;top:${n * 30}px">Part ${n}.</div>`).join(''))()</script>)html");
    CHECK_FALSE(shows("All the rest"));
    CHECK(code_of(find("Part 150.")) == "ok");

    open(
        R"html(<div id=list style="width:400px;overflow:auto"><div id=days style="position:relative;width:4000px;height:40px">
        </div></div><script>(list.onscroll = () => days.innerHTML = [0, 1, 2, 3, 4].map((n) => n + (list.scrollLeft / 100 | 0))
          .map((n) => `<div style="position:absolute;left:${n * 100}px">Day ${n}.</div>`).join(''))()</script>)html");
    CHECK(code_of(find("Day 30.")) == "ok");
}

TEST_CASE_FIXTURE(Searching, "a search that runs out of time says so") {
    open(virtual_list(50'000, "style=height:300px;overflow:auto"));
    CHECK_FALSE(shows("All the rest"));
    CHECK(contains(complaint_at("Part 49000."), "gave up"));
}

TEST_CASE_FIXTURE(Searching, "text that cannot be scrolled to is not said to be in view") {
    open(
        "<div style=position:fixed;inset:0>Form<div style=position:absolute;top:99%;padding-top:40px>Road</div></div>");
    CHECK_FALSE(contains(output_text(find("Road")), "is in view"));
}

}  // namespace browser_agent::testing
