#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/aim.h"
#include "agent/actions/table.h"
#include "base/case_folding.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_listed_options = 300;

Target find_dropdown(ActionScope& scope, const Json& fields) {
    const Element element = indexed_element(scope, fields);
    const Json facts = element.call("dropdownOf", {}, scope.progress);
    return {Element{element.world, integer_at(facts, "handle")}, std::nullopt, summary_of(facts)};
}

// What vision/page/dropdowns.js says of a list, which is opened first if its options are not in the page until then.
Json open_list(ActionScope& scope, const Target& dropdown) {
    Json list = dropdown.element->call("listOptions", {false}, scope.progress);
    if (!list["options"].empty() || text_at(list, "kind") != "aria") return list;
    if (!flag_at(list, "mayOpen")) throw Error(Code::NotActionable, "{} is not a dropdown.", dropdown.summary);
    const auto toggle = [&] {
        click_on(scope, dropdown);
        scope.settle();
        return dropdown.element->call("listOptions", {true}, scope.progress);
    };
    Json opened = toggle();
    // It was open without saying so, or another one was, and the click only closed that.
    if (opened["options"].empty() && integer_at(opened, "listsShowing") < integer_at(list, "listsShowing")) {
        dropdown.element->call("listOptions", {false}, scope.progress);
        return toggle();
    }
    return opened;
}

std::string options_text(const std::vector<Json>& options, std::size_t most) {
    std::vector<std::string> labels;
    for (const Json& option : options) {
        if (labels.size() == most) return fmt::format("{} and {} more", join(labels, ", "), options.size() - most);
        labels.push_back(in_quotes(shorten(text_at(option, "label"), 80)) +
                         (flag_at(option, "selected") ? " (selected)" : "") +
                         (flag_at(option, "disabled") ? " (disabled)" : ""));
    }
    return labels.empty() ? "none" : join(labels, ", ");
}

// By the very label, else in any letter case, else by value, else by a part of the label.
std::vector<Json> matching(const Json& list, std::string_view text) {
    const std::string wanted = fold_case(trim(text));
    const std::vector<std::function<bool(const Json&)>> tests{
        [&](const Json& option) { return text_at(option, "label") == trim(text); },
        [&](const Json& option) { return fold_case(text_at(option, "label")) == wanted; },
        [&](const Json& option) { return !wanted.empty() && fold_case(text_at(option, "value")) == wanted; },
        [&](const Json& option) { return contains(fold_case(text_at(option, "label")), wanted); }};
    std::vector<Json> found;
    for (const auto& test : tests) {
        if (found.empty()) std::ranges::copy_if(member(list, "options"), std::back_inserter(found), test);
    }
    return found;
}

Json the_option(const Json& list, const std::string& text) {
    const auto found = matching(list, text);
    if (found.empty()) {
        throw Error(Code::NotFound, "No option is {}. The options are {}.", in_quotes(text),
                    options_text(member(list, "options").get<std::vector<Json>>(), 30));
    }
    if (text_at(found.front(), "label") != text_at(found.back(), "label")) {
        throw Error(Code::NotUnique, "{} fits several options: {}.", in_quotes(text), options_text(found, 30));
    }
    if (flag_at(found.front(), "disabled"))
        throw Error(Code::NotActionable, "The option {} is disabled.", in_quotes(text));
    return found.front();
}

std::string dropdown_options(ActionScope& scope, const Json& fields) {
    const Target dropdown = find_dropdown(scope, fields);
    const auto options = open_list(scope, dropdown)["options"].get<std::vector<Json>>();
    return fmt::format("The options of {}: {}.", dropdown.summary, options_text(options, most_listed_options));
}

void type_over(ActionScope& scope, const Target& field, const std::string& text) {
    if (!flag_at(field.element->call("focusAndInspect", {}, scope.progress), "hasFocus")) {
        throw Error(Code::NotActionable, "{} did not take the focus.", field.summary);
    }
    scope.input().press({key_named("Control"), key_named("a")});
    scope.input().type(text);
    scope.settle();
}

// An ARIA list may hold only the rows near its view, or those that match what was typed.
Json list_with(ActionScope& scope, const Target& dropdown, const std::string& text) {
    Json list = open_list(scope, dropdown);
    const auto has_label = [&](const Json& option) {
        return fold_case(text_at(option, "label")) == fold_case(trim(text));
    };
    if (text_at(list, "kind") != "aria" || std::ranges::any_of(list["options"], has_label)) return list;
    if (flag_at(list, "takesText") && matching(list, text).empty()) type_over(scope, dropdown, text);
    dropdown.element->call("seekOption", {text}, scope.progress);
    return dropdown.element->call("listOptions", {true}, scope.progress);
}

bool was_refused(const Json& before, const Json& after, const std::string& label) {
    const auto has = [](const Json& list, const auto& test) {
        return std::ranges::any_of(member(list, "options"), test);
    };
    const auto is_ours = [&](const Json& option) { return text_at(option, "label") == label; };
    const auto is_selected = [](const Json& option) { return flag_at(option, "selected"); };
    if (has(after, [&](const Json& option) { return is_ours(option) && is_selected(option); })) return false;
    if (text_at(after, "kind") == "select") return has(after, is_ours);
    const std::string shown = text_at(after, "shown");
    if (shown != text_at(before, "shown") || shown == label) return false;
    // Nothing has changed, which says little unless the list still marks another option, or the dropdown names one.
    return (has(after, is_ours) && has(after, is_selected) && !flag_at(after, "takesText")) ||
           has(before, [&](const Json& option) { return !shown.empty() && text_at(option, "label") == shown; });
}

std::string select_dropdown(ActionScope& scope, const Json& fields) {
    const std::string text = text_at(fields, "text");
    const Target dropdown = find_dropdown(scope, fields);
    const Element& element = dropdown.element.value();
    const Json list = list_with(scope, dropdown, text);
    const std::string kind = text_at(list, "kind");
    const Json option = the_option(list, text);
    const std::string label = text_at(option, "label");
    const Target chosen{Element{element.world, integer_at(option, "handle")}, std::nullopt,
                        "option " + in_quotes(shorten(label, 80))};
    if (flag_at(option, "selected") && flag_at(option, "toggles"))
        return fmt::format("The {} was already chosen. A click would switch it off.", chosen.summary);
    if (kind != "aria") std::ignore = aim_at(scope, dropdown, IfDisabled::Refuse);
    if (kind == "aria") click_on(scope, chosen);
    if (kind == "suggestions") type_over(scope, dropdown, text_at(option, "value"));
    if (kind == "select") {
        scope.begin_change();
        scope.outcome.sent_input = true;
        std::ignore = chosen.element->try_call("chooseOption", {}, scope.progress);
    }
    scope.settle();

    const Json after = element.try_call("listOptions", {true}, scope.progress).value_or(nullptr);
    const std::string shown = text_at(after, "shown");
    const std::string remark =
        shown.empty() || contains(shown, label) ? "" : fmt::format(" It shows {}.", in_quotes(shorten(shown, 80)));
    if (after.is_object() && !flag_at(option, "isCommand") && was_refused(list, after, label)) {
        throw Error(Code::NotActionable, "{} refused or undid the choice.{}", dropdown.summary, remark);
    }
    return fmt::format("Chose {} in {}.{}", chosen.summary, dropdown.summary, remark);
}

}  // namespace

std::vector<ActionSpec> dropdown_actions() {
    using enum FieldType;
    return {{"dropdown_options", "lists them", {{"index", Integer, true}}, Effect::Changes, dropdown_options},
            {"select_dropdown",
             "chooses the option with that text",
             {{"index", Integer, true}, {"text", Text, true}},
             Effect::Changes,
             select_dropdown}};
}

}  // namespace browser_agent
