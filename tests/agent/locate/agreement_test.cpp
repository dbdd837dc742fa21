// The observation, find_text, extract and locators are views of one page, and must not contradict one another.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "agent/locate/names.h"
#include "base/text.h"
#include "cdp/context.h"
#include "tests/agent/code_mode/scripting.h"
#include "vision/page_markdown.h"
#include "vision/text_search.h"

namespace browser_agent::testing {
namespace {

struct Viewing : Scripting {
    auto tab() { return driver().context().current(progress); }
    std::string extracted() { return page_markdown(tab(), Links::TextOnly, progress); }
    bool finds(const std::string& text) { return !find_matches(tab(), text, progress).empty(); }
    Outcome find_text(const std::string& text) { return act({{"action", "find_text"}, {"text", text}}); }
};

constexpr const char* tall_gap = "<div style=height:3000px></div>";

// A locator's "visible" is Playwright's, which asks for a box and not for ink.
enum class Degree : std::uint8_t { Shown, OnlyVisible, Hidden };

struct Sample {
    std::string words;
    std::string markup;  // With {} for the words.
    Degree degree;
};

std::vector<Sample> samples() {
    using enum Degree;
    return {
        {"plain", "<p>{}</p>", Shown},
        {"covered", "<div style=position:relative>{}<i style='position:absolute;inset:0;background:#0003'></i></div>",
         Shown},
        {"in a shadow", "<div><template shadowrootmode=open><p>{}</p></template></div>", Shown},
        {"slotted", "<div><template shadowrootmode=open><slot></slot></template><p>{}</p></div>", Shown},
        {"escaping", "<div style=height:0;overflow:hidden><p style=position:fixed;right:0;top:0>{}</p></div>", Shown},
        {"boxless cell", "<div role=row><div role=cell style=display:contents><b>{}</b></div></div>", Shown},
        {"loose in a row", "<div role=row>{}</div>", Shown},
        {"button label", "<input type=submit value='{}'>", Shown},
        {"undisplayed", "<p hidden>{}</p>", Hidden},
        {"invisible", "<p style=visibility:hidden>{}</p>", Hidden},
        {"unassigned", "<div><template shadowrootmode=open></template><p>{}</p></div>", Hidden},
        {"skipped", "<div style=content-visibility:hidden><p>{}</p></div>", Hidden},
        {"transparent", "<div style=opacity:0><p>{}</p></div>", OnlyVisible},
        {"white", "<p style=color:white>{}</p>", OnlyVisible},
        {"shrunk", "<p style=scale:0.02>{}</p>", OnlyVisible},
        {"collapsed", "<div style=height:0;overflow:hidden><p>{}</p></div>", OnlyVisible},
        {"clipped", "<p style=position:absolute;clip:rect(0,0,0,0)>{}</p>", OnlyVisible},
        {"masked", "<p style=clip-path:inset(50%)>{}</p>", OnlyVisible},
        {"indented", "<p style=text-indent:-5000px;overflow:hidden>{}</p>", OnlyVisible},
        {"put aside",
         "<div style=overflow:auto;height:9px;position:relative><p style=position:absolute;left:-5000px>{}</div>",
         OnlyVisible},
        {"in a drawer", "<p style=position:fixed;left:100%;top:0;width:200px>{}</p>", OnlyVisible},
    };
}

}  // namespace

TEST_CASE_FIXTURE(Viewing, "the observation, find_text, extract and locators agree on what a page shows") {
    std::string html = "<style>p{margin:0}</style>";
    for (const Sample& sample : samples()) html += fmt::format(fmt::runtime(sample.markup), sample.words);
    open(html + "<input autocomplete=cc-number aria-label=Card value=4111222233334444>");
    const std::string markdown = extracted();
    for (const Sample& sample : samples()) {
        INFO(sample.words);
        const bool is_shown = sample.degree == Degree::Shown;
        CHECK(shows(sample.words) == is_shown);
        CHECK(contains(markdown, sample.words) == is_shown);
        CHECK(finds(sample.words) == is_shown);
        CHECK(value_of(fmt::format("return tab.getByText('{}').isVisible()", sample.words)) ==
              (sample.degree == Degree::Hidden ? "false" : "true"));
    }
    CHECK(shows("\"Card\" filled"));
    CHECK(contains(markdown, "[Card: withheld]"));
    CHECK_FALSE(contains(text() + markdown, "4111"));
    CHECK_FALSE(finds("4111"));
    CHECK(error_of("return tab.getByLabel('Card').inputValue()") == "PROTECTED_CONTROL");
}

TEST_CASE_FIXTURE(Viewing, "the views agree on frames, closed roots, generated text and words around hidden ones") {
    site.page("/seen", "Framed");
    site.page("/unseen", "Unseen");
    open(R"html(<style>i::after{content:'Sold out'}</style><i></i><p>Green <b hidden>Unseen</b>tea</p>
        <x-box><template shadowrootmode=closed>Enclosed</template></x-box>
        <iframe src=/seen></iframe><iframe src=/unseen style=opacity:0></iframe>)html");
    const std::string markdown = extracted();
    for (const std::string words : {"Sold out", "Green tea", "Enclosed", "Framed", "Unseen"}) {
        INFO(words);
        CHECK(shows(words) == (words != "Unseen"));
        CHECK(contains(markdown, words) == (words != "Unseen"));
        CHECK(finds(words) == (words != "Unseen"));
    }
}

TEST_CASE_FIXTURE(Viewing, "no view reads an editor that a secret was typed into, once only a part of it is left") {
    add_secret("key", "Zq7xKwpVm4");
    open(R"html(<div contenteditable aria-label=Note></div><button onclick="$('div').textContent = 'Zq7xK';
        $('div').inert = true">Cut</button>)html");
    REQUIRE(code_of(type("Note", "{{key}}")) == "ok");
    REQUIRE(code_of(click("Cut")) == "ok");
    CHECK_FALSE(contains(text() + extracted(), "Zq7"));
    CHECK_FALSE(finds("Zq7"));
    CHECK(value_of("return tab.getByText('Zq7').count()") == "0");
}

TEST_CASE_FIXTURE(Viewing, "extract has the names, states and values that the observation has") {
    open(R"html(<p><button aria-label=Close></button><p><span role=img aria-label='4 stars'>****</span>
        <p><progress value=3 max=5 aria-label=Upload></progress><p><b role=checkbox aria-checked=true>Gift</b>
        <p><label><input type=checkbox checked hidden>Express</label>
        <p><label><input type=checkbox style=opacity:0>Insured</label>
        <p><b role=slider aria-label=Volume aria-valuenow=7>o</b>)html");
    CHECK(extracted() ==
          "Close\n(image: 4 stars) ****\n(Upload: 3 of 5)\n[x] Gift\n[x] Express\n[ ] Insured\n[Volume: 7]");
}

TEST_CASE_FIXTURE(Viewing, "find_text waits for text to fade in, and leaves the page in place if it does not") {
    open(fmt::format("Top{0}<p id=late style=opacity:0>Late</p>{0}<p style=opacity:0>Never</p>{0}", tall_gap) +
         "<script>new IntersectionObserver(([seen]) => seen.isIntersecting && (late.style.opacity = 1))"
         ".observe(late)</script>");
    CHECK(code_of(find_text("Never")) == "NOT_FOUND");
    CHECK(shows("Top"));
    CHECK(code_of(find_text("Late")) == "ok");
    CHECK(shows("Late"));
}

TEST_CASE_FIXTURE(Viewing, "a phrase finds a control by its name, however far out of view") {
    std::string links;
    for (int count = 0; count < 30; ++count) links += "<p><a href=#>Link</a>";
    open(tall_gap + links + "<p><button aria-label='Next page' onclick=hit(1)>→</button>");
    REQUIRE(controls("Next page").empty());
    CHECK(code_of(act({{"action", "click"}, {"description", "\"Next\""}})) == "NOT_FOUND");
    CHECK(code_of(act({{"action", "click"}, {"description", "\"next  page\""}})) == "ok");
    CHECK(site.hits() == "[1]");
}

TEST_CASE_FIXTURE(Viewing, "a phrase and a locator compare names alike") {
    const std::string name = "Große Straße 5";
    open("<button>" + name + "</button>");
    using enum NameMatch;
    for (const auto& [wanted, match] : std::vector<std::pair<std::string, NameMatch>>{{" Große\u00A0 Straße 5", Exact},
                                                                                      {"GROSSE STRASSE 5", CaseFolded},
                                                                                      {"e  strasse", Partial},
                                                                                      {"GroßeStraße", None}}) {
        const std::string count = fmt::format("await tab.getByRole('button', {{name: '{}', exact}}).count()", wanted);
        INFO(count);
        CHECK(match_name(name, wanted) == match);
        CHECK(value_of("const exact = true; return " + count) == (match == Exact ? "1" : "0"));
        CHECK(value_of("const exact = false; return " + count) == (match == None ? "0" : "1"));
    }
}

}  // namespace browser_agent::testing
