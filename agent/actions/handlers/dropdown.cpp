#include "agent/actions/handlers/dropdown.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/text_field.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_listed_options = 300;

using Kind = OptionList::Kind;

std::string options_text(const std::vector<ListOption>& options, std::size_t most) {
    std::vector<std::string> labels;
    for (const ListOption& option : options) {
        if (labels.size() == most) return fmt::format("{} and {} more", join(labels, ", "), options.size() - most);
        labels.push_back(in_quotes(shorten(option.label, 80)) + (option.is_selected ? " (selected)" : "") +
                         (option.is_disabled ? " (disabled)" : ""));
    }
    return labels.empty() ? "none" : join(labels, ", ");
}

// By the very label, else in any letter case, else by value, else by a part of the label.
std::vector<ListOption> matching(const OptionList& list, std::string_view text) {
    const std::string wanted = fold_case(trim(text));
    const std::vector<std::function<bool(const ListOption&)>> tests{
        [&](const ListOption& option) { return option.label == trim(text); },
        [&](const ListOption& option) { return fold_case(option.label) == wanted; },
        [&](const ListOption& option) { return !wanted.empty() && fold_case(option.value) == wanted; },
        [&](const ListOption& option) { return contains(fold_case(option.label), wanted); }};
    std::vector<ListOption> found;
    for (const auto& test : tests) {
        if (found.empty()) std::ranges::copy_if(list.options, std::back_inserter(found), test);
    }
    return found;
}

ListOption the_option(const OptionList& list, const std::string& text) {
    const auto found = matching(list, text);
    if (found.empty())
        throw Error(Code::NotFound, "No option is {}. The options are {}.", in_quotes(text),
                    options_text(list.options, 30));
    if (found.front().label != found.back().label)
        throw Error(Code::NotUnique, "{} fits several options: {}.", in_quotes(text), options_text(found, 30));
    if (found.front().is_disabled) throw Error(Code::NotActionable, "The option {} is disabled.", in_quotes(text));
    return found.front();
}

void type_over(ActionScope& scope, const Target& field, const std::string& text) {
    if (const auto focus = take_focus(field.element.value(), scope.progress); !focus || !focus->has_focus)
        throw Error(Code::NotActionable, "{} did not take the focus.", field.summary);
    scope.input().press({key_named("Control"), key_named("a")});
    scope.input().type(text);
    scope.settle();
}

// An ARIA list may hold only the rows near its view, or those that match what was typed.
OptionList list_with(ActionScope& scope, const Target& dropdown, const std::string& text) {
    OptionList list = open_list(scope, dropdown);
    const auto has_label = [&](const ListOption& option) { return fold_case(option.label) == fold_case(trim(text)); };
    if (list.kind != Kind::Aria || std::ranges::any_of(list.options, has_label)) return list;
    if (list.takes_text && matching(list, text).empty()) type_over(scope, dropdown, text);
    dropdown.element.value().call("seekOption", {text}, scope.progress);
    return list_options(dropdown, true, scope.progress);
}

bool was_refused(const OptionList& before, const OptionList& after, const std::string& label) {
    const auto has = [](const OptionList& list, const auto& test) { return std::ranges::any_of(list.options, test); };
    const auto is_ours = [&](const ListOption& option) { return option.label == label; };
    if (has(after, [&](const ListOption& option) { return is_ours(option) && option.is_selected; })) return false;
    if (after.kind == Kind::Select) return has(after, is_ours);
    if (after.shown != before.shown || after.shown == label) return false;
    // Nothing has changed, which says little unless the list still marks another option, or the dropdown names one.
    return (has(after, is_ours) && has(after, &ListOption::is_selected) && !after.takes_text) ||
           has(before, [&](const ListOption& option) { return !after.shown.empty() && option.label == after.shown; });
}

std::string option_words(const std::string& label) {
    return "option " + in_quotes(shorten(label, 80));
}

std::string shown_remark(const std::string& shown, const std::string& label) {
    return shown.empty() || contains(shown, label) ? "" : fmt::format(" It shows {}.", in_quotes(shorten(shown, 80)));
}

void choose_only(ActionScope& scope, const Target& select, const std::vector<int>& positions) {
    const Element& element = select.element.value();
    std::ignore = aim_at(scope, select, IfDisabled::Refuse);
    scope.commit_change();
    const Json values = element.try_call("chooseOnly", {positions}, scope.progress).value_or(nullptr);
    scope.settle();
    // The page may have replaced the options, or the select.
    const auto options = native_select(element, scope.progress).value_or(NativeSelect()).options;
    for (const Json& value : values) {
        const auto is_it = [&](const ListOption& option) { return value == option.value; };
        const auto is_kept = [&](const ListOption& option) { return is_it(option) && option.is_selected; };
        if (std::ranges::any_of(options, is_it) && std::ranges::none_of(options, is_kept))
            throw Error(Code::NotActionable, "{} refused or undid the choice.", select.summary);
    }
}

}  // namespace

DropdownOptionsAction::Result DropdownOptionsAction::run(ActionScope& scope) const {
    const Target dropdown = dropdown_of(scope.finder().element(target.index.value()), scope.progress);
    return {dropdown.summary, open_list(scope, dropdown).options};
}

Summary DropdownOptionsAction::describe(const Result& result) {
    return {.news = fmt::format("The options of {}: {}.", result.dropdown,
                                options_text(result.options, most_listed_options))};
}

SelectDropdownAction::Result SelectDropdownAction::run(ActionScope& scope) const {
    const Target dropdown = dropdown_of(scope.finder().element(target.index.value()), scope.progress);
    const Element& element = dropdown.element.value();
    if (positions) {
        choose_only(scope, dropdown, *positions);
        return {dropdown.summary, text};
    }
    const OptionList list = list_with(scope, dropdown, text);
    const ListOption option = the_option(list, text);
    if (option.is_selected && option.toggles) return {dropdown.summary, option.label, list.shown, true};
    const Element chosen{element.world, option.handle};
    if (list.kind != Kind::Aria) std::ignore = aim_at(scope, dropdown, IfDisabled::Refuse);
    if (list.kind == Kind::Aria) click_on(scope, {chosen, std::nullopt, option_words(option.label)});
    if (list.kind == Kind::Suggestions) type_over(scope, dropdown, option.value);
    if (list.kind == Kind::Select) {
        scope.commit_change();
        std::ignore = chosen.try_call("chooseOption", {}, scope.progress);
    }
    scope.settle();

    const auto json = element.try_call("listOptions", {true}, scope.progress);
    if (!json) return {dropdown.summary, option.label};
    const auto after = json->get<OptionList>();
    if (!option.is_command && was_refused(list, after, option.label))
        throw Error(Code::NotActionable, "{} refused or undid the choice.{}", dropdown.summary,
                    shown_remark(after.shown, option.label));
    return {dropdown.summary, option.label, after.shown};
}

Summary SelectDropdownAction::describe(const Result& result) {
    const std::string option = option_words(result.label);
    if (result.was_chosen_already)
        return {.news = fmt::format("The {} was already chosen. A click would switch it off.", option)};
    return {.news =
                fmt::format("Chose {} in {}.{}", option, result.dropdown, shown_remark(result.shown, result.label))};
}

std::vector<ActionSpec> dropdown_actions() {
    return {row<DropdownOptionsAction>("lists them", Effect::Changes,
                                       {.tool_summary = "For a dropdown's options:",
                                        .targeting = Targeting::Element,
                                        .in_flows = FlowRole::Prepares}),
            row<SelectDropdownAction>("chooses the option with that text", Effect::Changes,
                                      {.tool_summary = "In a dropdown,", .targeting = Targeting::Element})};
}

}  // namespace browser_agent
