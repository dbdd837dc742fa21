#include "agent/actions/handlers/dropdown.h"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "agent/actions/handlers/rows.h"
#include "agent/actions/input/aim.h"
#include "agent/actions/input/options.h"
#include "agent/actions/input/text_field.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_listed_options = 300;

using ListKind = OptionList::Kind;

void type_over(ActionScope& scope, const Target& field, const std::string& text) {
    if (const auto focus = take_focus(field.element.value(), scope.progress); !focus || !focus->has_focus)
        throw Error(Code::NotActionable, "{} did not take the focus.", field.summary);
    scope.input().press({key_named("Control"), key_named("a")});
    scope.input().type(text);
    scope.settle();
}

// A list may hold only the rows near its view, or those that match what was typed.
OptionList list_with(ActionScope& scope, const Target& dropdown, const std::string& text) {
    OptionList list = open_list(scope, dropdown);
    const auto look_for = [&](const std::string& label) {
        const OptionMatch match = best_match(list, text);
        const bool may_hide_it = match == OptionMatch::None || (match == OptionMatch::Part && !list.is_complete);
        if (list.kind == ListKind::Drawn && list.filter && may_hide_it) {
            const Element filter{dropdown.element.value().world, *list.filter};
            type_over(scope, {filter, std::nullopt, dropdown.summary}, label);
            list = list_options(dropdown, Stage::Clicked, scope.progress);
        }
        complete_list(scope, dropdown, list, label);
    };
    look_for(label_in(text));
    // What looks like a group or a number may belong to the label, as in "Order #20".
    if (list.filter && label_in(text) != text && best_match(list, text) == OptionMatch::None) look_for(text);
    return list;
}

// Whether the dropdown shows the label, and not as a part of a longer one.
bool shows_choice(const OptionList& list, const std::string& label) {
    const auto shows = [&](const std::string& words) { return contains(" " + list.shown + " ", " " + words + " "); };
    return shows(label) && std::ranges::none_of(list.options, [&](const ListOption& other) {
               return other.label != label && contains(other.label, label) && shows(other.label);
           });
}

// A list that takes several choices does not always say so, and there a click would take the choice back.
bool is_chosen_already(const OptionList& list, const ListOption& option) {
    if (option.toggles) return option.is_selected;
    return list.kind == ListKind::Drawn && (option.is_selected || option.looks_selected) && !list.shows_typed_text &&
           list.shown != option.label && shows_choice(list, option.label);
}

bool refuses_choice(const OptionList& before, const OptionList& after, const ListOption& chosen) {
    const auto has = [](const OptionList& list, const auto& test) { return std::ranges::any_of(list.options, test); };
    const auto is_ours = [&](const ListOption& option) {
        return option.label == chosen.label && option.value == chosen.value;
    };
    if (has(after, [&](const ListOption& option) { return is_ours(option) && option.is_selected; })) return false;
    if (after.kind == ListKind::Select || chosen.toggles) return has(after, is_ours);
    if (chosen.is_command || after.shown == chosen.label) return false;
    if (has(before, [&](const ListOption& option) { return !after.shown.empty() && option.label == after.shown; }))
        return true;
    // Nothing has changed, which says little unless the list still marks another option.
    return after.shown == before.shown && has(after, is_ours) && has(after, &ListOption::is_selected) && !after.filter;
}

// Nothing if the choice has led away, or has had the dropdown replaced.
std::optional<OptionList> list_after_choice(const Target& dropdown, const Progress& progress) {
    try {
        return list_options(dropdown, Stage::ChosenFrom, progress);
    } catch (const Error& error) {
        if (error.code() != Code::StaleElement && error.code() != Code::PageChanged) throw;
        return std::nullopt;
    }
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
    OptionList list = open_list(scope, dropdown);
    complete_list(scope, dropdown, list, "");
    return {dropdown.summary, std::move(list.options), list.is_complete};
}

Summary DropdownOptionsAction::describe(const Result& result) {
    return {.news = fmt::format("The options of {}: {}.{}", result.dropdown,
                                options_text(result.options, most_listed_options),
                                result.is_complete ? "" : " The list goes on.")};
}

SelectDropdownAction::Result SelectDropdownAction::run(ActionScope& scope) const {
    const Target dropdown = dropdown_of(scope.finder().element(target.index.value()), scope.progress);
    if (positions) {
        choose_only(scope, dropdown, *positions);
        return {dropdown.summary, text};
    }
    const OptionList list = list_with(scope, dropdown, text);
    const ListOption option = the_option(list, text);
    if (is_chosen_already(list, option))
        return {dropdown.summary, option.label, list.shown, true, !list.is_always_open};
    const Element chosen = element_of(scope, dropdown, list, option);
    if (list.kind != ListKind::Drawn) std::ignore = aim_at(scope, dropdown, IfDisabled::Refuse);
    if (list.kind == ListKind::Drawn) click_on(scope, {chosen, std::nullopt, option_words(option.label)});
    if (list.kind == ListKind::Suggestions) type_over(scope, dropdown, option.value);
    if (list.kind == ListKind::Select) {
        scope.commit_change();
        std::ignore = chosen.try_call("chooseOption", {}, scope.progress);
    }
    scope.settle();

    const auto after = list_after_choice(dropdown, scope.progress);
    if (!after) return {dropdown.summary, option.label};
    if (refuses_choice(list, *after, option))
        throw Error(Code::NotActionable, "{} refused or undid the choice.{}", dropdown.summary,
                    shown_remark(after->shown, option.label));
    return {dropdown.summary, option.label, after->shown, false,
            after->kind == ListKind::Drawn && !after->options.empty() && !after->is_always_open};
}

Summary SelectDropdownAction::describe(const Result& result) {
    const std::string option = option_words(result.label);
    const std::string_view open =
        result.is_still_open ? " The list is still open, and may have to be closed or confirmed for that to count."
                             : "";
    if (result.was_chosen_already)
        return {.news = fmt::format("The {} was already chosen. A click would switch it off.{}", option, open)};
    return {.news = fmt::format("Chose {} in {}.{}{}", option, result.dropdown,
                                shown_remark(result.shown, result.label), open)};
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
