#include "agent/actions/input/secret_rules.h"

#include "base/text.h"

namespace browser_agent {
namespace {

bool uses_clipboard(const Chord& chord) {
    const auto holds = [&](std::string_view code) { return std::ranges::count(chord, code, &Key::code) > 0; };
    const bool is_shortcut = holds("ControlLeft") || holds("ControlRight") || holds("MetaLeft");
    return (is_shortcut && (holds("KeyC") || holds("KeyX") || holds("KeyV"))) || holds("Insert") ||
           (holds("ShiftLeft") && holds("Delete"));
}

// What is selected or copied may be a secret, a card number, or whatever the person copied last.
bool guards_clipboard(const Resources& resources) {
    return !resources.secrets.empty() || capabilities_of(resources.options).belongs_to_person;
}

// A tab that a modifier key opens names no opener, so among a person's tabs it is only presumed to be ours.
void check_tab_modifiers(const Resources& resources, const Chord& held) {
    const Options& options = resources.options;
    const bool is_guarded = options.domain_rules.has_lists() || resources.protects_private_fields;
    const auto is_modifier = [](const Key& key) { return key.modifier_bit() != 0; };
    if (capabilities_of(options).guards_every_tab || !is_guarded || std::ranges::none_of(held, is_modifier)) return;
    throw Error(Code::NotPermitted,
                "In the person's browser, a click or Enter with a modifier key could open a tab past the allowed "
                "sites. Use navigate with newTab.");
}

bool leaves_text_alone(const Key& key) {
    return key.name == "Enter" || key.name == "Tab" || key.name == "Escape" || key.name == "Shift";
}

bool is_only_secrets(const std::string& text, const Secrets& secrets) {
    std::size_t covered = 0;
    for (const Placeholder& placeholder : find_placeholders(text))
        covered += placeholder.range.end - placeholder.range.begin;
    return text.empty() || (secrets.has_placeholder(text) && covered == text.size());
}

bool may_enter_text(const Key& key) {
    return key.name == "Insert" || (key.name != "Enter" && !key.text.empty());
}

Error not_a_secret() {
    return {Code::ProtectedControl,
            "In the person's browser, a password, code or card field takes only a secret, written as {{{{name}}}}. "
            "Otherwise hand the tab over, and let them fill it in."};
}

void check_private_focus(ActionScope& scope) {
    for_each_document(scope.tab(), scope.progress, [&](const World& world) {
        if (const auto focus = focus_in(world, scope.progress); focus && focus->is_private) throw not_a_secret();
        return false;
    });
}

}  // namespace

void check_text(const ActionScope& scope, const TextField& field, const std::string& text) {
    const bool is_protected = scope.resources.protects_private_fields && field.is_private;
    if (is_protected && !is_only_secrets(text, scope.resources.secrets)) throw not_a_secret();
    // Without secrets, braces are just text. As a password they would only use up a try.
    const auto placeholders = find_placeholders(text);
    if (field.is_private && scope.resources.secrets.empty() && !placeholders.empty() &&
        placeholders.front().range.begin == 0 && placeholders.front().range.end == text.size())
        throw Error(Code::NotFound, "There is no secret {}, as none was given. It needs --secret {}=SOURCE.", text,
                    placeholders.front().name);
}

std::string fill_for(const Element& field, const std::string& text, const ActionScope& scope) {
    return scope.resources.secrets.fill_to_type(text, field.world.origin(scope.progress), scope.progress);
}

void type_secret(ActionScope& scope, const Element& field, const std::string& filled, bool always_paced) {
    scope.begin_change();
    for (const auto character : characters(filled)) {
        const Key key = key_for_character(character).value_or(Key{});
        // The call is bound to the document whose origin was checked, and fails if that is gone.
        if (field.world.call("typeSecretCharacter", {character, key.code, key.key_code}, scope.progress) != true) {
            throw Error(Code::NotActionable, "The field lost the focus, so the rest of the secret was not typed.");
        }
        scope.outcome.sent_input = true;
        let_keystroke_land(field.world, always_paced, scope.progress);
        for (const Pause moment : {Pause::KeyHeld, Pause::AfterKey})
            scope.progress.pause(scope.input_style.pause_for(moment));
    }
}

void check_chord(ActionScope& scope, const Chord& chord) {
    if (scope.resources.protects_private_fields && std::ranges::any_of(chord, may_enter_text))
        check_private_focus(scope);
    if (guards_clipboard(scope.resources) && uses_clipboard(chord))
        throw Error(Code::NotPermitted, "The clipboard is off in a run with secrets, and in the person's browser.");
    if (std::ranges::count(chord, "Enter", &Key::name) > 0) check_tab_modifiers(scope.resources, chord);
    if (!std::ranges::all_of(chord, leaves_text_alone)) check_editing_in_place(scope);
}

void check_editing_in_place(ActionScope& scope) {
    if (scope.resources.secrets.empty()) return;
    bool holds_secret = false;
    for_each_document(scope.tab(), scope.progress, [&](const World& world) {
        const Json held = world.call_unfiltered("focusHoldsSecret", {}, scope.progress);
        holds_secret =
            held.is_string() ? !scope.resources.secrets.redactor().find(held.get<std::string>()).empty() : held == true;
        return holds_secret;
    });
    if (holds_secret)
        throw Error(Code::NotPermitted, "A field with a secret cannot be edited. Use type to replace all of it.");
}

void check_click(const ActionScope& scope, const Click& click) {
    if (click.button == "middle" && guards_clipboard(scope.resources)) {
        throw Error(Code::NotPermitted,
                    "The middle button pastes, so it is off in a run with secrets, and in the person's browser.");
    }
    check_tab_modifiers(scope.resources, click.modifiers);
}

void drop_selections(ActionScope& scope) {
    if (!guards_clipboard(scope.resources)) return;
    for_each_document(scope.tab(), scope.progress, [&](const World& world) {
        world.call("dropSelection", {}, scope.progress);
        return false;
    });
}

}  // namespace browser_agent
