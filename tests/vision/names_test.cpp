// Chromium's own accessibility tree is the oracle for roles and names.
#include <doctest/doctest.h>

#include <regex>
#include <set>

#include "base/text.h"
#include "cdp/targets/page_target.h"
#include "tests/support/browsing.h"
#include "tests/support/python_manual.h"

namespace browser_agent::testing {
namespace {

namespace fs = std::filesystem;

std::string role_and_name(const std::string& role, const std::string& name) {
    static const std::regex spaces("(\\s|\u00a0)+");
    return role + ": " + std::string(trim(std::regex_replace(name, spaces, " ")));
}

class Naming : public Browsing {
public:
    void check_against_chromium(std::size_t fewest_controls) {
        std::multiset<std::string> expected = chromium_controls();
        CHECK(seen().controls().size() >= fewest_controls);
        for (const Line* control : seen().controls()) {
            if (control->role == "clickable" || control->role == "scrollable") continue;
            const std::string ours = role_and_name(control->role, control->text);
            const auto match = expected.find(ours);
            CHECK_MESSAGE(match != expected.end(), "Chromium has no ", ours);
            if (match != expected.end()) expected.erase(match);
        }
    }

private:
    std::multiset<std::string> chromium_controls() {
        const Json tree = driver().context().current(progress)->target().call("Accessibility.getFullAXTree",
                                                                              Json::object(), progress);
        std::multiset<std::string> found;
        for (const Json& node : member(tree, "nodes")) {
            const std::string role = text_at(member(node, "role"), "value");
            if (role == "StaticText" || role == "InlineTextBox") continue;
            found.insert(
                role_and_name(role == "DisclosureTriangle" ? "button" : role, text_at(member(node, "name"), "value")));
        }
        return found;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Naming, "roles and names agree with Chromium's on the naming rules") {
    open(
        R"html(<style>.pre::before{content:"Go "} .alt::before{content:"*" / "Star "} .attr::after{content:attr(data-n)} img,svg{width:20px;height:20px}</style>
        <button>One <b>two</b><i>three</i></button> <button><div>Block</div><div>parts</div></button>
        <button>Line<br>break</button> <button aria-label=" Label ">content</button> <button aria-label=" ">Blank label</button>
        <style>.wide::after{content:"Roomy";visibility:hidden}</style><button class=wide>Roomy</button>
        <button title=Tip></button> <button title=Unused>Content first</button>
        <span id=a>First</span><span id=b hidden>Hidden <b hidden>deep</b></span><span id=c>Shown <b hidden>not</b></span>
        <button aria-labelledby="b a missing" aria-label=no>x</button> <button aria-labelledby=c>x</button>
        <button id=self aria-labelledby="self a" aria-label=Self>x</button> <button aria-labelledby=missing>Fallback</button>
        <button id=own aria-labelledby="own a">Own content</button>
        <button>Seen<span hidden>no</span><span aria-hidden=true>no</span><span style="visibility:hidden">no</span></button>
        <button>Read <span style="position:absolute;clip:rect(0,0,0,0)">aloud</span></button>
        <button class=pre>on</button> <button class=alt>it</button> <button class=attr data-n=7>Count</button>
        <a href=#><img alt=Logo>Home</a> <a href=#><img title="Image tip"></a> <a href=#><img alt="" title=no>Bare</a>
        <a href=#><img alt=no role=presentation>Decorated</a> <a href=#>Price<span style="display:inline-block">9</span></a>
        <a href=#><svg><title>Drawing</title></svg></a> <a href=#><svg role=img aria-label=Icon></svg>text</a>
        <a href=#>Outer <span aria-label=inner>no</span></a> <a href=#>Via <span aria-labelledby=a>no</span></a>
        <a href=# role=button>Link as button</a> <a href=# role=presentation>Still a link</a>
        <span role="unknown switch" aria-checked=false tabindex=0>Second role</span> <span role=BUTTON>Capitals</span>
        <label>Wrapping <input></label> <label for=d>Two</label><input id=d><label for=d>labels</label>
        <input placeholder=Placeholder> <input title="Title first" placeholder=no> <input type=search aria-label=Find>
        <label><input type=checkbox>Send <input value=3 aria-label=Copies> by <select aria-label=Way><option>post</select></label>
        <label for=f aria-label=Spoken>no</label><input id=f>
        <input type=submit> <input type=reset> <input type=button value=Value> <input type=image alt=Picture>
        <input type=number aria-label=Number> <input type=range aria-label=Range>
        <input list=g aria-label=Suggested><datalist id=g><option>x</datalist> <input type=email aria-label=Mail>
        <select size=2 title=List><option>x</select> <label>Notes <textarea>no</textarea></label>
        <div role=textbox contenteditable aria-placeholder=Write>no</div> <details><summary>More</summary></details>
        <div role=tree><div role=treeitem>Branch<div role=group><div role=treeitem>Leaf</div></div></div></div>
        <x-a role=button><template shadowrootmode=open>In <slot></slot></template>shadow</x-a>)html");
    check_against_chromium(50);
}

TEST_CASE_FIXTURE(Naming, "roles and names agree with Chromium's on the Python manual") {
    for (const std::string page : {"index.html", "library/index.html", "tutorial/index.html"}) {
        INFO(page);
        serve_python_manual(site, page);
        go_to(site.url("/" + page));
        check_against_chromium(20);
    }
}

}  // namespace browser_agent::testing
