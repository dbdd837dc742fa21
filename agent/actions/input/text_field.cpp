#include "agent/actions/input/text_field.h"

#include <cctype>
#include <optional>

#include "agent/actions/input/aim.h"
#include "base/json/strict_json.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

std::optional<TextField> field_from(const World& world, const Json& json) {
    if (json.is_null()) return std::nullopt;
    TextField field{.element = {world, required_member<int>(json, "handle")}, .summary = summary_of(json)};
    read_member(json, "role", field.role);
    read_member(json, "name", field.name);
    read_member(json, "value", field.value);
    read_member(json, "valueForm", field.value_form);
    read_member(json, "maxLength", field.max_length);
    read_member(json, "takesText", field.takes_text);
    read_member(json, "mayHoldText", field.may_hold_text);
    read_member(json, "hasFocus", field.has_focus);
    read_member(json, "holdsSecret", field.holds_secret);
    read_member(json, "isBody", field.is_body);
    read_member(json, "isCodeBox", field.is_code_box);
    read_member(json, "disabled", field.is_disabled);
    read_member(json, "isFull", field.is_full);
    read_member(json, "private", field.is_private);
    read_member(json, "isProxy", field.is_proxy);
    read_member(json, "readonly", field.is_readonly);
    read_member(json, "isSelect", field.is_select);
    read_member(json, "isSingleLine", field.is_single_line);
    if (const Json focus = required_member<Json>(json, "focus"); !focus.is_null())
        field.focus_elsewhere = summary_of(focus);
    return field;
}

TextField inspected(const Element& element, const Progress& progress) {
    return field_from(element.world, element.call("inspectField", {}, progress)).value();
}

TextField focused_field(const std::shared_ptr<Page>& tab, const Progress& progress) {
    if (auto focus = find_focus(tab, progress)) return *focus;
    throw Error(Code::NotFound, "Nothing has the focus. Give an index.");
}

std::string held_text(const TextEntry& entry) {
    return entry.held ? in_quotes(shorten(*entry.held, 300)) : "something else";
}

std::string without_spaces(std::string_view text) {
    std::string squeezed;
    for (const auto character : characters(text)) {
        if (!trim(character).empty() && character != "\u00A0") squeezed += character;
    }
    return squeezed;
}

// Whether the two differ only in punctuation, letter case or the way that a number is written.
bool mean_the_same(const std::string& value, const std::string& expected) {
    const auto bare = [](const std::string& text) {
        std::string kept = fold_case(without_spaces(text));
        std::erase_if(kept, [](unsigned char c) { return std::ispunct(c) != 0; });
        return kept;
    };
    const auto number = parse_number(value);
    if (const auto wanted = parse_number(expected); number && wanted) return number == wanted;
    return bare(value) == bare(expected);
}

}  // namespace

std::optional<TextField> focus_in(const World& world, const Progress& progress) {
    return field_from(world, world.call("focusHere", {}, progress));
}

std::optional<TextField> find_focus(const std::shared_ptr<Page>& tab, const Progress& progress) {
    std::optional<TextField> focus;
    for_each_document(tab, progress,
                      [&](const World& world) { return (focus = focus_in(world, progress)).has_value(); });
    return focus;
}

TextField find_field(const TargetFinder& finder, const Place& place) {
    if (!place.has_index_or_point()) {
        TextField focus = focused_field(finder.tab, finder.progress);
        if (focus.is_body && !focus.takes_text)
            throw Error(Code::NotFound, "No field has the focus. Give an index, or use send_keys.");
        return focus;
    }
    const Target target = finder.find(place);
    if (!target.element) throw Error(Code::NotFound, "There is nothing at {}.", target.summary);
    TextField field = inspected(*target.element, finder.progress);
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
    if (field.role == "slider" && !field.value_form && !field.takes_text)
        throw Error(Code::NotActionable, "{} takes no text. Drag it, or click it and send arrow keys.", name);
    if (!field.is_readonly) return;
    // To keep autofill out, sign-in forms lock their fields until they get the focus.
    scope.begin_change();
    std::ignore = take_focus(field.element, scope.progress);
    scope.settle();
    if (inspected(field.element, scope.progress).is_readonly)
        throw Error(Code::NotActionable, "{} is read-only. A click may open a picker for it.", name);
}

TextField focus_on(ActionScope& scope, const TextField& field) {
    if (!field.takes_text && !field.may_hold_text && !field.point)
        throw Error(Code::NotActionable, "{} takes no text.", field.summary);
    if (field.takes_text && field.has_focus) return field;
    click_on(scope, field.as_target());
    if (field.takes_text) {
        let_keystroke_land(field.element.world, false, scope.progress);  // Masks place the caret in a timer.
        auto now = take_focus(field.element, scope.progress);
        if (now && !now->has_focus) {
            throw Error(Code::NotActionable, "{} did not keep the focus{}, so nothing was typed.", field.summary,
                        now->focus_elsewhere ? ", which went to " + *now->focus_elsewhere : "");
        }
        if (now) {
            now->summary = field.summary;
            return *now;
        }
    }
    // An editor, a combobox or a decoy hands the focus to a field of its own.
    scope.settle();
    TextField inner = focused_field(scope.tab(), scope.progress);
    if (!field.point && !(inner.takes_text && inner.has_focus))
        throw Error(Code::NotActionable, "{} was clicked, but no field took the focus.", field.summary);
    require_writable(scope, inner);
    return inner;
}

TextEntry read_back(ActionScope& scope, const TextField& field, const std::string& asked) {
    using enum TextEntry::Fate;
    const Element& element = field.element;
    const auto after =
        field_from(element.world, element.try_call("inspectField", {}, scope.progress).value_or(nullptr));
    if (!after || !after->takes_text || after->is_proxy) return {.asked = asked};
    const std::string& value = after->value;
    TextEntry entry{.fate = Changed, .asked = asked};
    if (!after->is_private || value.empty()) entry.held = value;

    const bool was_cut = !value.empty() && asked.starts_with(value);
    const bool is_as_before = value == field.value && !mean_the_same(value, asked) && !(was_cut && after->is_full);
    if (after->is_single_line ? value == asked : without_spaces(value) == without_spaces(asked)) {
        entry.fate = Kept;
    } else if (after->focus_elsewhere && (was_cut || (!value.empty() && after->is_code_box))) {
        entry.fate = SpreadOverFields;
        entry.next_field = *after->focus_elsewhere;
    } else if (value.empty() && element.try_call("madeTags", {asked}, scope.progress) == true) {
        entry.fate = MadeTags;
    } else if (value.empty() || is_as_before) {
        throw Error(Code::NotActionable, "{} refused or undid the text, and holds {}.", field.summary,
                    held_text(entry));
    }
    return entry;
}

std::string entry_text(const TextEntry& entry) {
    switch (entry.fate) {
        case TextEntry::Fate::Changed: return fmt::format("The page changed it: it holds {}.", held_text(entry));
        case TextEntry::Fate::SpreadOverFields:
            return fmt::format("It holds {}, and the focus moved on to {}.", held_text(entry), entry.next_field);
        case TextEntry::Fate::MadeTags: return "The page made tags of the text.";
        default: return "";
    }
}

}  // namespace browser_agent
