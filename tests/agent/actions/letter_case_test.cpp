#include <string>
#include <utility>
#include <vector>

#include "tests/agent/actions/acting.h"

namespace browser_agent::testing {

TEST_CASE_FIXTURE(Acting, "a control, an option and a text are found in any letter case, in any script") {
    const std::vector<std::pair<std::string, std::string>> shown_and_asked{
        {"Österreich", "österreich"}, {"Hauptstraße", "HAUPTSTRASSE"},
        {"GROSSE", "große"},          {"ΟΔΌΣ", "οδός"},
        {"Cafe\u0301", "CAFÉ"},       {"Éire", "e\u0301ire"},
        {"DİYARBAKIR", "diyarbakır"}, {"\u1112\u1161\u11AB", "한"}};
    for (const auto& spellings : shown_and_asked) {
        const std::string& shown = spellings.first;
        const std::string& asked = spellings.second;
        INFO(shown, " as ", asked);
        open("<p>Maß fu\u0308r İ " + shown + " ß.");
        CHECK(code_of(perform("find_text", {{"text", asked}, {"select", true}})) == "ok");
        CHECK(evaluate("String(getSelection())") == shown);

        open(
            fmt::format("<select aria-label=Place><option>-<option>{0}</select>"
                        "<button aria-label='{0}' onclick=this.remove()>+</button>",
                        shown));
        CHECK(code_of(choose("Place", asked)) == "ok");
        CHECK(evaluate("String($('select').selectedIndex)") == "1");
        CHECK(code_of(perform("click", {{"description", '"' + asked + '"'}})) == "ok");
        CHECK(evaluate("String($('button'))") == "null");
    }
}

}  // namespace browser_agent::testing
