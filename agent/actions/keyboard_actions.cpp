#include "agent/actions/aim.h"
#include "agent/actions/secret_rules.h"
#include "agent/actions/table.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_chords = 200;
constexpr int longest_code_box = 4;
constexpr std::size_t most_paced_characters = 64;

// A field, with what vision/page/fields.js says of it.
struct TextField {
    Target target;
    Json facts;

    [[nodiscard]] const Element& element() const { return target.element.value(); }
};

Element focused_element(Scene& scene) {
    std::optional<Element> focused;
    for_each_document(scene.tab(), scene.progress, [&](const World& world) {
        const Json found = world.call("focusHere", {}, scene.progress);
        if (found.is_object()) focused = Element{world, integer_at(found, "handle")};
        return focused.has_value();
    });
    if (!focused) throw Error(Code::NotFound, "Nothing has the focus. Give an index.");
    return *focused;
}

TextField text_field(const Element& element, const std::optional<ViewPoint>& point, const Progress& progress) {
    Json facts = element.call("inspectField", {}, progress);
    return {{Element{element.world, integer_at(facts, "handle")}, point, summary_of(facts)}, std::move(facts)};
}

void require_writable(const TextField& field) {
    const std::string& name = field.target.summary;
    if (flag_at(field.facts, "disabled")) throw Error(Code::NotActionable, "{} is disabled.", name);
    if (flag_at(field.facts, "readonly"))
        throw Error(Code::NotActionable, "{} is read-only. A click may open a picker for it.", name);
    if (flag_at(field.facts, "isSelect"))
        throw Error(Code::NotActionable, "{} takes no text. Use select_dropdown.", name);
}

// Gives the focus as a person does, and makes sure that it stayed: keys go wherever it is.
TextField focus_on(Scene& scene, TextField field) {
    if (flag_at(field.facts, "hasFocus")) return field;
    if (!flag_at(field.facts, "takesText") && !flag_at(field.facts, "mayHoldText") && !field.target.point) {
        throw Error(Code::NotActionable, "{} takes no text.", field.target.summary);
    }
    click_on(scene, field.target);
    if (flag_at(field.facts, "takesText")) {
        field.facts = field.element().call("focusAndInspect", {}, scene.progress);
        if (flag_at(field.facts, "hasFocus")) return field;
        const Json& thief = member(field.facts, "focus");
        throw Error(Code::NotActionable, "{} did not keep the focus{}, so nothing was typed.", field.target.summary,
                    thief.is_object() ? ", which went to " + summary_of(thief) : "");
    }
    // An editor or a combobox hands the focus to a field of its own.
    scene.settle();
    TextField inner = text_field(focused_element(scene), std::nullopt, scene.progress);
    if (!flag_at(inner.facts, "takesText") && !field.target.point) {
        throw Error(Code::NotActionable, "{} was clicked, but takes no text.", field.target.summary);
    }
    require_writable(inner);
    return inner;
}

void set_value(Scene& scene, const TextField& field, const std::string& text) {
    std::ignore = aim_at(scene, field.target, IfDisabled::Refuse);
    scene.begin_change();
    if (field.element().call("setValue", {text}, scene.progress) != true) {
        throw Error(Code::InvalidAction, "{} takes {}.", field.target.summary, text_at(field.facts, "valueForm"));
    }
    scene.outcome.sent_input = true;
}

// Pages add one box for each digit, or few, and move the focus along.
bool is_code_box(const TextField& field) {
    const int max_length = integer_at(field.facts, "maxLength");
    return max_length > 0 && max_length <= longest_code_box;
}

// Keys are sent in one go, unless the page needs a moment after each: code boxes move the focus, masks the caret.
void type_keys(Scene& scene, const TextField& field, std::string_view text) {
    const auto keys = characters(text);
    for (std::size_t typed = 0; typed < most_paced_characters && keys.size() > typed + 1; ++typed) {
        scene.input().type(keys[typed]);
        text.remove_prefix(keys[typed].size());
        if (!let_keystroke_land(field.element().world, is_code_box(field), scene.progress)) break;
    }
    scene.input().type(text);
}

// Returns the text as the page would give it back, with a secret as its placeholder.
std::string enter_text(Scene& scene, const TextField& field, const std::string& text, bool clear) {
    const bool has_value = flag_at(field.facts, "takesText") && !text_at(field.facts, "value").empty();
    if (has_value && !clear && flag_at(field.facts, "holdsSecret")) {
        throw Error(Code::NotPermitted, "A field with a secret can only be replaced as a whole.");
    }
    const bool is_secret = scene.means.secrets.has_placeholder(text);
    const std::string filled = is_secret ? fill_for(field.element(), text, scene) : text;
    const int max_length = integer_at(field.facts, "maxLength");
    if (is_secret && max_length > 0 && !is_code_box(field) && max_length < std::ssize(characters(filled))) {
        throw Error(Code::NotActionable, "{} is too short for that secret.", field.target.summary);
    }
    if (has_value) scene.input().press({key_named("Control"), key_named(clear ? "a" : "End")});
    if (has_value && clear) scene.input().press({key_named("Backspace")});
    if (is_secret) {
        type_secret(scene, field.element(), filled, is_code_box(field));
    } else {
        type_keys(scene, field, text);
    }
    return scene.means.secrets.redactor().redact(clear ? filled : text_at(field.facts, "value") + filled);
}

std::string without_spaces(std::string_view text) {
    std::string squeezed;
    for (const auto character : characters(text)) {
        if (!trim(character).empty() && character != "\u00A0") squeezed += character;
    }
    return squeezed;
}

// Says what the field holds if that is not what was typed. Throws if the page refused it.
std::string read_back(Scene& scene, const TextField& field, const std::string& expected) {
    const auto after = field.element().try_call("inspectField", {}, scene.progress);
    if (!after || !flag_at(*after, "takesText")) return "";
    const std::string before = text_at(field.facts, "value");
    const std::string value = text_at(*after, "value");
    const bool is_single_line = flag_at(*after, "isSingleLine");
    if (is_single_line ? value == expected : without_spaces(value) == without_spaces(expected)) return "";

    const std::string holds =
        flag_at(*after, "private") && !value.empty() ? "something else" : in_quotes(shorten(value, 300));
    if (const Json& focus = member(*after, "focus"); focus.is_object() && !value.empty()) {
        return fmt::format(" It holds {}, and the focus moved on to {}.", holds, summary_of(focus));
    }
    const auto is_digit_or_letter = [](unsigned char c) { return std::isalnum(c) != 0; };
    const auto bare = [&](std::string text) {
        std::erase_if(text, std::not_fn(is_digit_or_letter));
        return ascii_lower(text);
    };
    const bool was_reformatted = !value.empty() && bare(value) == bare(expected);
    if (!was_reformatted && !flag_at(*after, "isProxy") && (value == before || value.empty())) {
        throw Error(Code::NotActionable, "{} refused or undid the text, and holds {}.", field.target.summary, holds);
    }
    return flag_at(*after, "isProxy") ? "" : fmt::format(" The page changed it: it holds {}.", holds);
}

std::string type(Scene& scene, const Json& fields) {
    const Target target = names_target(fields) ? find_target(scene, fields) : Target{focused_element(scene)};
    if (!target.element) throw Error(Code::NotFound, "There is nothing at {}.", target.summary);
    TextField field = text_field(*target.element, target.point, scene.progress);
    require_writable(field);

    std::string text = text_at(fields, "text");
    std::erase(text, '\r');
    bool submit = flag_at(fields, "submit");
    if (flag_at(field.facts, "isSingleLine")) {
        submit = submit || text.ends_with('\n');
        if (text.ends_with('\n')) text.pop_back();
        std::ranges::replace(text, '\n', ' ');
    }
    // Also before the click, so that a refusal leaves the page untouched.
    if (scene.means.secrets.has_placeholder(text)) std::ignore = fill_for(field.element(), text, scene);
    if (field.facts.contains("valueForm")) {
        set_value(scene, field, text);
    } else {
        field = focus_on(scene, field);
        text = enter_text(scene, field, text, flag_at(fields, "clear", true));
    }
    scene.settle();
    std::string output = fmt::format("Typed into {}.", field.target.summary);
    output += read_back(scene, field, text);
    if (submit && field.element().world.is_current() && !scene.tab()->dialog()) {
        scene.input().press({key_named("Enter")});
        output += " Pressed Enter.";
    }
    return output;
}

std::string send_keys(Scene& scene, const Json& fields) {
    const auto chords = parse_chords(text_at(fields, "keys"));
    if (chords.size() > most_chords) throw Error(Code::InvalidAction, "At most {} keys at a time.", most_chords);
    const World page = page_world(scene.tab(), scene.tab()->main_frame(), scene.progress);
    for (std::size_t sent = 0; sent < chords.size(); ++sent) {
        if (sent > 0 && chords[sent - 1].back().name == "Enter") scene.settle();
        if (!page.is_current() || page.tab() != scene.tab() || page.tab()->dialog()) {
            return fmt::format("Pressed the first {} of the keys; the rest were meant for the page before.", sent);
        }
        check_chord(scene, chords[sent]);
        scene.input().press(chords[sent]);
    }
    return "Pressed the keys.";
}

}  // namespace

std::vector<ActionSpec> keyboard_actions() {
    using enum FieldType;
    return {
        {"type",
         "into index, x,y or else the focus; replaces the content unless clear is false; submit presses Enter. Also "
         "sets sliders, colours and dates (2030-12-31)",
         {{"index", Integer}, {"x", Number}, {"y", Number}, {"text", Text, true}, {"clear", Flag}, {"submit", Flag}},
         Effect::Changes,
         type},
        {"send_keys",
         R"(such as "Escape", "Control+a" or "Tab Tab Enter")",
         {{"keys", Text, true}},
         Effect::Changes,
         send_keys}};
}

}  // namespace browser_agent
