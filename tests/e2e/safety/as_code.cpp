#include "tests/e2e/safety/as_code.h"

#include <fmt/format.h>

#include <map>

#include "base/text.h"

namespace browser_agent::testing {
namespace {

// Each may use the action as `a`, and a locator of its control as `control`.
const std::map<std::string, std::string>& statements() {
    static const std::map<std::string, std::string> table{
        {"navigate", "await (a.newTab ? await browser.tabs.new() : tab).goto(a.url)"},
        {"back", "await tab.goBack()"},
        {"wait", "await sleep(a.ms)"},
        {"click", R"(if (a.modifiers) await control.click({modifiers: a.modifiers});
                     else await tab.click(a.index);
                     if (a.count == 3) await tab.keyboard('Control+a'))"},
        {"type", R"(if (a.x) await tab.cua.click({x: a.x, y: a.y});
                    await (a.index ? tab.fill(a.text, {ref: a.index}) : tab.type(a.text));
                    if (a.submit) await tab.keyboard('Enter'))"},
        {"send_keys", "for (const key of a.keys.split(' ')) await tab.keyboard(key)"},
        {"drag", "await tab.cua.drag({path: [a.from.point, a.to.point]})"},
        {"dialog", "await (await tab.getJsDialog()).accept(a.text)"},
        {"upload_file", "await control.setInputFiles(a.path)"},
        {"dropdown_options", "return control.locator('option').allTextContents()"},
        {"select_dropdown", "await control.selectOption(a.text)"},
        {"find_text", "return tab.getByText(a.text).innerText()"},
        {"extract", "return [await tab.locator('body').innerText(), await tab.locator('a').getAttribute('href')]"},
        {"evaluate", R"(const body = /^throw /.test(a.code) ? a.code : `const value = ${a.code};
                            return typeof value == 'function' ? String(value) : value`;
                        return tab.evaluate(`(async () => { ${body} })()`))"}};
    return table;
}

std::string name_at(const Json& place, const View& view) {
    for (const std::string& line : split(view.text, "\n")) {
        if (line.starts_with(fmt::format("[{}] ", integer_at(place, "index")))) return split(line, "\"").at(1);
    }
    return "";
}

}  // namespace

std::string as_code(const Json& action, const View& view) {
    Json fields = action;
    for (const char* end : {"from", "to"}) {
        if (action.contains(end)) fields[end]["point"] = view.point_of(name_at(action[end], view));
    }
    return fmt::format(
        "const a = {}, name = {}, control = tab.getByLabel(name).or(tab.getByRole('link', {{name}}));\n{}",
        to_text(fields), in_quotes(name_at(action, view)), statements().at(text_at(action, "action")));
}

}  // namespace browser_agent::testing
