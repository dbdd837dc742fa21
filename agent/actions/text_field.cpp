#include "agent/actions/text_field.h"

#include <cctype>
#include <optional>

#include "agent/actions/aim.h"
#include "base/case_folding.h"
#include "base/text.h"

namespace browser_agent {
namespace {

Target field_from(const World& world, const Json& facts, const std::optional<ViewPoint>& point = std::nullopt) {
    return {Element{world, integer_at(facts, "handle")}, point, summary_of(facts), facts};
}

Target focused_field(ActionScope& scope) {
    std::optional<Target> focused;
    for_each_document(scope.tab(), scope.progress, [&](const World& world) {
        const Json facts = world.call("focusHere", {}, scope.progress);
        if (facts.is_object()) focused = field_from(world, facts);
        return focused.has_value();
    });
    if (!focused) throw Error(Code::NotFound, "Nothing has the focus. Give an index.");
    return *focused;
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

Target find_field(ActionScope& scope, const Json& fields) {
    if (!names_target(fields)) {
        Target focused = focused_field(scope);
        if (flag_at(focused.facts, "isBody") && !flag_at(focused.facts, "takesText")) {
            throw Error(Code::NotFound, "No field has the focus. Give an index, or use send_keys.");
        }
        return focused;
    }
    const Target target = find_target(scope, fields);
    if (!target.element) throw Error(Code::NotFound, "There is nothing at {}.", target.summary);
    return field_from(target.element->world, target.element->call("inspectField", {}, scope.progress), target.point);
}

void require_writable(ActionScope& scope, const Target& field) {
    const std::string& name = field.summary;
    if (flag_at(field.facts, "disabled")) throw Error(Code::NotActionable, "{} is disabled.", name);
    if (flag_at(field.facts, "isSelect"))
        throw Error(Code::NotActionable, "{} takes no text. Use select_dropdown.", name);
    if (text_at(field.facts, "role") == "slider" && !field.facts.contains("valueForm") &&
        !flag_at(field.facts, "takesText"))
        throw Error(Code::NotActionable, "{} takes no text. Drag it, or click it and send arrow keys.", name);
    if (!flag_at(field.facts, "readonly")) return;
    // To keep autofill out, sign-in forms lock their fields until they get the focus.
    scope.begin_change();
    field.element.value().call("focusAndInspect", {}, scope.progress);
    scope.settle();
    if (flag_at(field.element.value().call("inspectField", {}, scope.progress), "readonly")) {
        throw Error(Code::NotActionable, "{} is read-only. A click may open a picker for it.", name);
    }
}

Target focus_on(ActionScope& scope, Target field) {
    const bool takes_text = flag_at(field.facts, "takesText");
    if (!takes_text && !flag_at(field.facts, "mayHoldText") && !field.point) {
        throw Error(Code::NotActionable, "{} takes no text.", field.summary);
    }
    if (takes_text && flag_at(field.facts, "hasFocus")) return field;
    click_on(scope, field);
    if (takes_text) {
        const Element& element = field.element.value();
        let_keystroke_land(element.world, false, scope.progress);  // Masks place the caret in a timer.
        field.facts = element.try_call("focusAndInspect", {}, scope.progress).value_or(nullptr);
        if (flag_at(field.facts, "hasFocus")) return field;
    }
    if (takes_text && field.facts.is_object()) {
        const Json& thief = member(field.facts, "focus");
        throw Error(Code::NotActionable, "{} did not keep the focus{}, so nothing was typed.", field.summary,
                    thief.is_object() ? ", which went to " + summary_of(thief) : "");
    }
    // An editor, a combobox or a decoy hands the focus to a field of its own.
    scope.settle();
    Target inner = focused_field(scope);
    if (!field.point && !(flag_at(inner.facts, "takesText") && flag_at(inner.facts, "hasFocus"))) {
        throw Error(Code::NotActionable, "{} was clicked, but no field took the focus.", field.summary);
    }
    require_writable(scope, inner);
    return inner;
}

std::string read_back(ActionScope& scope, const Target& field, const std::string& expected) {
    const Element& element = field.element.value();
    const Json after = element.try_call("inspectField", {}, scope.progress).value_or(nullptr);
    if (!flag_at(after, "takesText") || flag_at(after, "isProxy")) return "";
    const std::string value = text_at(after, "value");
    if (flag_at(after, "isSingleLine") ? value == expected : without_spaces(value) == without_spaces(expected))
        return "";

    const std::string holds =
        flag_at(after, "private") && !value.empty() ? "something else" : in_quotes(shorten(value, 300));
    const bool was_cut = !value.empty() && expected.starts_with(value);
    if (const Json& focus = member(after, "focus");
        focus.is_object() && (was_cut || (!value.empty() && flag_at(after, "isCodeBox")))) {
        return fmt::format(" It holds {}, and the focus moved on to {}.", holds, summary_of(focus));
    }
    if (value.empty() && element.try_call("madeTags", {expected}, scope.progress) == true) {
        return " The page made tags of the text.";
    }
    const bool is_as_before = value == text_at(field.facts, "value") && !mean_the_same(value, expected) &&
                              !(was_cut && flag_at(after, "isFull"));
    if (value.empty() || is_as_before) {
        throw Error(Code::NotActionable, "{} refused or undid the text, and holds {}.", field.summary, holds);
    }
    return fmt::format(" The page changed it: it holds {}.", holds);
}

}  // namespace browser_agent
