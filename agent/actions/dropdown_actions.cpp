#include "agent/actions/aim.h"
#include "agent/actions/table.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_listed_options = 300;

// What vision/page/dropdowns.js says of a list, which is opened first if its options are not in the page until then.
Json open_list(Scene& scene, const Target& dropdown) {
    Json list = dropdown.element->call("listOptions", {false}, scene.progress);
    if (!list["options"].empty() || text_at(list, "kind") != "aria") return list;
    if (!flag_at(list, "mayOpen")) throw Error(Code::NotActionable, "{} is not a dropdown.", dropdown.summary);
    click_on(scene, dropdown);
    scene.settle();
    return dropdown.element->call("listOptions", {true}, scene.progress);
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
    const std::string wanted = ascii_lower(trim(text));
    const std::vector<std::function<bool(const Json&)>> tests{
        [&](const Json& option) { return text_at(option, "label") == trim(text); },
        [&](const Json& option) { return ascii_lower(text_at(option, "label")) == wanted; },
        [&](const Json& option) { return !wanted.empty() && ascii_lower(text_at(option, "value")) == wanted; },
        [&](const Json& option) { return contains(ascii_lower(text_at(option, "label")), wanted); }};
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

std::string dropdown_options(Scene& scene, const Json& fields) {
    const Target dropdown = find_target(scene, fields);
    const auto options = open_list(scene, dropdown)["options"].get<std::vector<Json>>();
    return fmt::format("The options of {}: {}.", dropdown.summary, options_text(options, most_listed_options));
}

void type_over(Scene& scene, const Target& field, const std::string& text) {
    if (!flag_at(field.element->call("focusAndInspect", {}, scene.progress), "hasFocus")) {
        throw Error(Code::NotActionable, "{} did not take the focus.", field.summary);
    }
    scene.input().press({key_named("Control"), key_named("a")});
    scene.input().type(text);
    scene.settle();
}

std::string select_dropdown(Scene& scene, const Json& fields) {
    const std::string text = text_at(fields, "text");
    const Target dropdown = find_target(scene, fields);
    const Element& element = dropdown.element.value();
    Json list = open_list(scene, dropdown);
    const std::string kind = text_at(list, "kind");
    if (kind == "aria" && flag_at(list, "takesText") && matching(list, text).empty()) {
        // Such a list shows only what matches the text so far.
        type_over(scene, dropdown, text);
        list = element.call("listOptions", {true}, scene.progress);
    }
    const Json option = the_option(list, text);
    const std::string label = text_at(option, "label");
    const Target chosen{Element{element.world, integer_at(option, "handle")}, std::nullopt,
                        "option " + in_quotes(shorten(label, 80))};
    if (kind != "aria") std::ignore = aim_at(scene, dropdown, IfDisabled::Refuse);
    if (kind == "aria") click_on(scene, chosen);
    if (kind == "suggestions") type_over(scene, dropdown, text_at(option, "value"));
    if (kind == "select") {
        scene.begin_change();
        scene.outcome.sent_input = true;
        std::ignore = chosen.element->try_call("chooseOption", {}, scene.progress);
    }
    scene.settle();

    const std::string output = fmt::format("Chose {} in {}.", chosen.summary, dropdown.summary);
    const auto shown = element.try_call("shownChoice", {}, scene.progress);
    if (!shown || !shown->is_string() || shown->get<std::string>().empty()) return output;
    const std::string choice = shown->get<std::string>();
    if (kind == "select" &&
        chosen.element->try_call("isChosen", {}, scene.progress).value_or(choice == label) != true) {
        throw Error(Code::NotActionable, "The page undid the choice: {} shows {}.", dropdown.summary,
                    in_quotes(shorten(choice, 80)));
    }
    return contains(choice, label) ? output : fmt::format("{} It shows {}.", output, in_quotes(shorten(choice, 80)));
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
