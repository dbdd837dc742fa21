#include "agent/actions/input/dropdown.h"

#include "agent/actions/input/aim.h"
#include "base/json/strict_json.h"

namespace browser_agent {

void from_json(const Json& json, ListOption& option) {
    read_member(json, "handle", option.handle);
    read_member(json, "label", option.label);
    read_member(json, "value", option.value);
    read_member(json, "selected", option.is_selected);
    read_member(json, "disabled", option.is_disabled);
    read_member(json, "isCommand", option.is_command);
    read_member(json, "toggles", option.toggles);
}

void from_json(const Json& json, OptionList& list) {
    using enum OptionList::Kind;
    const auto kind = required_member<std::string>(json, "kind");
    list.kind = kind == "select" ? Select : kind == "suggestions" ? Suggestions : Aria;
    read_member(json, "options", list.options);
    read_member(json, "shown", list.shown);
    read_member(json, "mayOpen", list.may_open);
    read_member(json, "takesText", list.takes_text);
    read_member(json, "listsShowing", list.lists_showing);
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

OptionList list_options(const Target& dropdown, bool was_opened, const Progress& progress) {
    return dropdown.element.value().call("listOptions", {was_opened}, progress).get<OptionList>();
}

OptionList open_list(ActionScope& scope, const Target& dropdown) {
    OptionList list = list_options(dropdown, false, scope.progress);
    if (!list.options.empty() || list.kind != OptionList::Kind::Aria) return list;
    if (!list.may_open) throw Error(Code::NotActionable, "{} is not a dropdown.", dropdown.summary);
    const auto toggle = [&] {
        click_on(scope, dropdown);
        scope.settle();
        return list_options(dropdown, true, scope.progress);
    };
    OptionList opened = toggle();
    if (!opened.options.empty() || opened.lists_showing >= list.lists_showing) return opened;
    // It was open without saying so, or another one was, and the click only closed that.
    std::ignore = list_options(dropdown, false, scope.progress);
    return toggle();
}

}  // namespace browser_agent
