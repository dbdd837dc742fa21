#include "agent/actions/input/dropdown.h"

#include <array>
#include <tuple>

#include "agent/actions/input/aim.h"
#include "base/json/strict_json.h"

namespace browser_agent {

void from_json(const Json& json, ListOption& option) {
    read_member(json, "handle", option.handle);
    read_member(json, "label", option.label);
    read_member(json, "value", option.value);
    read_member(json, "group", option.group);
    if (json.contains("offset")) read_member(json, "offset", option.offset);
    read_member(json, "looksSelected", option.looks_selected);
    read_member(json, "selected", option.is_selected);
    read_member(json, "disabled", option.is_disabled);
    read_member(json, "isCommand", option.is_command);
    read_member(json, "toggles", option.toggles);
}

void from_json(const Json& json, OptionList& list) {
    using enum OptionList::Kind;
    const auto kind = required_member<std::string>(json, "kind");
    list.kind = kind == "select" ? Select : kind == "suggestions" ? Suggestions : Drawn;
    read_member(json, "options", list.options);
    read_member(json, "shown", list.shown);
    read_member(json, "mayOpen", list.may_open);
    read_member(json, "filter", list.filter);
    read_member(json, "pane", list.pane);
    read_member(json, "showsTypedText", list.shows_typed_text);
    read_member(json, "isAlwaysOpen", list.is_always_open);
    read_member(json, "hasOnlyClosed", list.has_only_closed);
    list.is_complete = !list.pane;
}

Target dropdown_of(const Element& element, const Progress& progress) {
    const Json json = element.call("dropdownOf", {}, progress);
    return {Element{element.world, required_member<int>(json, "handle")}, std::nullopt, summary_of(json)};
}

std::optional<NativeSelect> native_select(const Element& element, const Progress& progress) {
    const Json json = element.try_call("nativeSelect", {}, progress).value_or(nullptr);
    if (json.is_null()) return std::nullopt;
    return NativeSelect{required_member<std::vector<ListOption>>(json, "options"),
                        required_member<bool>(json, "isMultiple")};
}

OptionList list_options(const Target& dropdown, Stage stage, const Progress& progress) {
    constexpr std::array stages{"untried", "clicked", "chosen from"};
    return dropdown.element.value()
        .call("listOptions", {stages.at(static_cast<std::size_t>(stage))}, progress)
        .get<OptionList>();
}

OptionList open_list(ActionScope& scope, const Target& dropdown) {
    OptionList list = list_options(dropdown, Stage::Untried, scope.progress);
    if (!list.options.empty() || list.kind != OptionList::Kind::Drawn) return list;
    if (!list.may_open) throw Error(Code::NotActionable, "{} is not a dropdown.", dropdown.summary);
    const auto toggle = [&] {
        // What scrolling brings into view must not pass for the list.
        std::ignore = aim_at(scope, dropdown, IfDisabled::Refuse);
        dropdown.element.value().call("watchOpening", {}, scope.progress);
        click_on(scope, dropdown);
        scope.settle();
        return list_options(dropdown, Stage::Clicked, scope.progress);
    };
    OptionList opened = toggle();
    // It was open without saying so, or another one was.
    return opened.has_only_closed ? toggle() : opened;
}

void complete_list(ActionScope& scope, const Target& dropdown, OptionList& list, const std::string& wanted) {
    if (!list.pane) return;
    scope.begin_change();
    const Json swept =
        Element{dropdown.element.value().world, *list.pane}.call("optionsInPane", {wanted}, scope.progress);
    read_member(swept, "options", list.options);
    read_member(swept, "isComplete", list.is_complete);
}

Element element_of(ActionScope& scope, const Target& dropdown, const OptionList& list, const ListOption& option) {
    const World& world = dropdown.element.value().world;
    if (!list.pane || !option.offset) return {world, option.handle};
    const Json handle = Element{world, *list.pane}.call("revealOption", {option.label, *option.offset}, scope.progress);
    if (handle.is_null())
        throw Error(Code::StaleElement, "The list of {} changed as it was scrolled.", dropdown.summary);
    return {world, handle.get<int>()};
}

}  // namespace browser_agent
