#include "agent/actions/input/text_field.h"

#include <map>
#include <optional>

#include "agent/actions/input/aim.h"
#include "base/json/strict_json.h"

namespace browser_agent {
namespace {

TextField::Kind kind_named(const std::string& name) {
    using enum TextField::Kind;
    static const std::map<std::string, TextField::Kind> kinds{
        {"none", None},         {"line", Line}, {"area", Area},     {"block", Block},
        {"document", Document}, {"code", Code}, {"hidden", Hidden}, {"hiddenEditor", HiddenEditor}};
    return kinds.at(name);
}

std::optional<TextField> field_from(const World& world, const Json& json) {
    if (json.is_null()) return std::nullopt;
    TextField field{.element = {world, required_member<int>(json, "handle")}, .summary = summary_of(json)};
    field.kind = kind_named(required_member<std::string>(json, "kind"));
    read_member(json, "role", field.role);
    read_member(json, "name", field.name);
    read_member(json, "surface", field.surface);
    read_member(json, "value", field.value);
    read_member(json, "valueForm", field.value_form);
    read_member(json, "maxLength", field.max_length);
    read_member(json, "placeholder", field.placeholder);
    read_member(json, "selected", field.selected);
    read_member(json, "drawn", field.drawn);
    read_member(json, "mayHoldText", field.may_hold_text);
    read_member(json, "hasFocus", field.has_focus);
    read_member(json, "holdsSecret", field.holds_secret);
    read_member(json, "isBody", field.is_body);
    read_member(json, "isCodeBox", field.is_code_box);
    read_member(json, "disabled", field.is_disabled);
    read_member(json, "isFull", field.is_full);
    read_member(json, "private", field.is_private);
    read_member(json, "isCell", field.is_cell);
    read_member(json, "readonly", field.is_readonly);
    read_member(json, "isSelect", field.is_select);
    read_member(json, "isInput", field.is_input);
    read_member(json, "isSelectionKept", field.is_selection_kept);
    if (const Json row = required_member<Json>(json, "sections"); !row.is_null())
        field.sections = {{world, required_member<int>(row, "group")}, required_member<std::size_t>(row, "first")};
    if (const Json focus = required_member<Json>(json, "focus"); !focus.is_null())
        field.focus_elsewhere = summary_of(focus);
    return field;
}

TextField focused_field(const std::shared_ptr<Page>& tab, const Progress& progress) {
    if (auto focus = find_focus(tab, progress)) return *focus;
    throw Error(Code::NotFound, "Nothing has the focus. Give an index.");
}

// An editor and a terminal both read keys from a hidden textarea. Only the editor can cut.
TextField with_kind_settled(TextField field, const Progress& progress) {
    if (field.kind != TextField::Kind::Hidden || field.is_input) return field;
    const World& world = field.element.world;
    const auto cutting = world.finish_listener_search(world.start_listener_search(progress), {"cut"}, progress);
    for (const Node& node : world.call_for_nodes("nodesOf", {field.element.handle}, progress)) {
        if (!cutting.contains(node.id)) continue;
        field.element.call("markEditor", {}, progress);
        field.kind = TextField::Kind::HiddenEditor;
    }
    return field;
}

}  // namespace

std::optional<TextField> focus_in(const World& world, const Progress& progress) {
    return field_from(world, world.call("focusHere", {}, progress));
}

std::optional<TextField> focus_if_any(const World& world, const Progress& progress) {
    try {
        return focus_in(world, progress);
    } catch (const Error& error) {
        if (error.code() != Code::PageChanged) throw;
        return std::nullopt;
    }
}

TextField inspect_field(const Element& element, const Progress& progress) {
    return field_from(element.world, element.call("inspectField", {}, progress)).value();
}

std::optional<TextField> inspect_again(const TextField& field, const Progress& progress) {
    return field_from(field.element.world, field.element.try_call("inspectField", {}, progress).value_or(nullptr));
}

std::optional<TextField> find_focus(const std::shared_ptr<Page>& tab, const Progress& progress) {
    std::optional<TextField> focus;
    for_each_document(tab, progress,
                      [&](const World& world) { return (focus = focus_in(world, progress)).has_value(); });
    return focus;
}

TextField find_field(const TargetFinder& finder, const Place& place) {
    if (!place.has_index_or_point() && place.phrase().empty()) {
        TextField focus = focused_field(finder.tab, finder.progress);
        if (focus.is_body && !focus.takes_text())
            throw Error(Code::NotFound, "No field has the focus. Give an index, or use send_keys.");
        return focus;
    }
    const Target target = finder.find(place);
    if (!target.element) throw Error(Code::NotFound, "There is nothing at {}.", target.summary);
    TextField field = inspect_field(*target.element, finder.progress);
    // A click on plain words would leave the focus wherever it was.
    if (!target.phrase.empty() && !field.takes_text() && !field.value_form && !field.is_select)
        throw Error(Code::NotActionable, "{} is no field. Give the field's index.", target.summary);
    field.point = target.point;
    return field;
}

std::optional<TextField> take_focus(const Element& element, const Progress& progress) {
    return field_from(element.world, element.try_call("focusAndInspect", {}, progress).value_or(nullptr));
}

void require_writable(ActionScope& scope, const TextField& field) {
    const std::string& name = field.summary;
    if (field.is_disabled) throw Error(Code::NotActionable, "{} is disabled.", name);
    if (field.is_select) throw Error(Code::NotActionable, "{} takes no text. Use select_dropdown.", name);
    if (!field.is_readonly) return;
    // To keep autofill out, sign-in forms lock their fields until they get the focus.
    scope.begin_change();
    std::ignore = take_focus(field.element, scope.progress);
    scope.settle();
    if (inspect_field(field.element, scope.progress).is_readonly)
        throw Error(Code::NotActionable, "{} is read-only. A click may open a picker for it.", name);
}

TextField focus_on(ActionScope& scope, const TextField& field) {
    if (!field.takes_text() && !field.may_hold_text && !field.point)
        throw Error(Code::NotActionable, "{} takes no text.", field.summary);
    if (field.has_focus && (field.takes_text() || field.is_cell)) return with_kind_settled(field, scope.progress);
    click_on(scope, field.as_target());
    if (field.takes_text()) {
        let_keystroke_land(field.element.world, false, scope.progress);  // Masks place the caret in a timer.
        auto now = take_focus(field.element, scope.progress);
        if (now && !now->has_focus) {
            throw Error(Code::NotActionable, "{} did not keep the focus{}, so nothing was typed.", field.summary,
                        now->focus_elsewhere ? ", which went to " + *now->focus_elsewhere : "");
        }
        if (now) {
            now->summary = field.summary;
            return with_kind_settled(*now, scope.progress);
        }
    }
    // An editor, a combobox or a decoy hands the focus to a field of its own.
    scope.settle();
    TextField inner = focused_field(scope.tab(), scope.progress);
    if (!field.point && !(inner.has_focus && (inner.takes_text() || inner.is_cell)))
        throw Error(Code::NotActionable, "{} was clicked, but no field took the focus.", field.summary);
    require_writable(scope, inner);
    return with_kind_settled(inner, scope.progress);
}

}  // namespace browser_agent
