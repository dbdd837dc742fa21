// What a program can do to a locator's element. Each ends in an action on the element's index.
#include <any>
#include <string>
#include <vector>

#include "agent/script/locator.h"
#include "agent/script/operations.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent::code_mode {
namespace {

using Act = Json (*)(Call& call, const Element& element);

// Tries again while the element is missing, hidden, covered, disabled or being replaced.
template <Act act, Take take = Take::One>
Attempt when_ready(Call& call) {
    const auto element = find_element(call, take);
    if (!element) return std::nullopt;
    try {
        return act(call, *element);
    } catch (const Error& error) {
        const bool may_pass = error.code() == Code::NotActionable || error.code() == Code::StaleElement ||
                              (error.code() == Code::NotFound && call.fields.contains("choices"));
        const bool is_untouched = error.committed() == Committed::No && !call.sent_input;
        // A person who confirms actions would be asked for each attempt.
        if (!may_pass || !is_untouched || call.program.resources.options.confirm) throw;
        return call.wait_or_fail(error);
    }
}

void perform_on(Call& call, const Element& element, Json action) {
    action["index"] = index_for(call, element);
    call.perform(action);
}

Json scroll_into_view(Call& call, const Element& element) {
    if (element.call("middleOf", {}, call.progress).empty())
        throw Error(Code::NotActionable, "The locator's element is hidden.");
    perform_on(call, element, {{"action", "scroll"}});
    return nullptr;
}

// `force` aims at the element's middle, whatever is on top there.
void point_at(Call& call, const Element& element, std::string_view name) {
    Json action = call.action(name, {"button", "count", "modifiers"});
    if (!flag_at(call.fields, "force")) {
        perform_on(call, element, action);
        return;
    }
    scroll_into_view(call, element);
    const Placement placement(element.world, call.progress);
    const auto points = view_points(element.call("middleOf", {}, call.progress), placement.transform());
    if (points.empty()) throw Error(Code::NotActionable, "The locator's element is hidden.");
    action.update({{"x", points[0].x}, {"y", points[0].y}});
    perform_input(call, action);
}

Json click(Call& call, const Element& element) {
    point_at(call, element, "click");
    return nullptr;
}

Json hover(Call& call, const Element& element) {
    point_at(call, element, "hover");
    return nullptr;
}

template <bool Clear>
Json type(Call& call, const Element& element) {
    type_text(call, index_for(call, element), Clear);
    return nullptr;
}

Json press(Call& call, const Element& element) {
    perform_on(call, element, {{"action", "script_focus"}});
    press_chord(call);
    return nullptr;
}

template <bool Wanted>
Json set_checked(Call& call, const Element& element) {
    const auto state = [&] { return element.call("checkedState", {}, call.progress); };
    const Json before = state();
    if (!before.is_boolean()) throw Error(Code::InvalidAction, "That element is no checkbox, radio button or switch.");
    if (before == Wanted) return nullptr;
    point_at(call, element, "click");
    // A click may lead away, or have the element drawn anew.
    if (element.try_call("afterClick", {}, call.progress) && state() != Wanted)
        throw Error(Code::NotActionable, "It was clicked, but is still {}checked.", Wanted ? "not " : "");
    return nullptr;
}

// A string is a value or a label, and an object may give value, label and index.
bool is_meant(const Json& choice, const Json& option, int position) {
    if (choice.is_string()) return choice == option["value"] || choice == option["label"];
    const auto agrees = [&](const char* field, const Json& actual) {
        return !choice.contains(field) || choice[field] == actual;
    };
    return choice.is_object() && agrees("value", option["value"]) && agrees("label", option["label"]) &&
           agrees("index", position);
}

int position_of(const Json& choice, const Json& options) {
    for (int position = 0; position < std::ssize(options); ++position) {
        if (!is_meant(choice, options[position], position)) continue;
        if (flag_at(options[position], "isDisabled"))
            throw Error(Code::NotActionable, "The option {} is disabled.", shorten(to_text(choice), 100));
        return position;
    }
    throw Error(Code::NotFound, "No option is {}.", shorten(to_text(choice), 100));
}

Json select_option(Call& call, const Element& element) {
    const Json& choices = member(call.fields, "choices");
    const Json select = element.call("optionsOf", {}, call.progress);
    Json chosen = Json::array();
    if (select.is_null()) {
        for (const Json& choice : choices) {
            chosen.push_back(choice.is_string() ? choice.get<std::string>() : text_at(choice, "label"));
            perform_on(call, element, {{"action", "select_dropdown"}, {"text", chosen.back()}});
        }
        return chosen;
    }
    Json positions = Json::array();
    for (const Json& choice : choices) {
        if (!positions.empty() && !flag_at(select, "isMultiple")) break;
        const int position = position_of(choice, select["options"]);
        positions.push_back(position);
        chosen.push_back(select["options"][position]["value"]);
    }
    perform_on(call, element, {{"action", "script_select"}, {"choice", {{"positions", positions}}}});
    return chosen;
}

Json set_input_files(Call& call, const Element& element) {
    perform_on(call, element, call.action("script_files", {"paths"}));
    return nullptr;
}

Json start_download(Call& call, const Element& element) {
    const std::size_t earlier = call.program.driver.downloads().size();
    perform_on(call, element, {{"action", "script_download"}});
    call.memory = earlier;
    return nullptr;
}

Attempt download_media(Call& call) {
    if (!call.memory.has_value() && !when_ready<start_download>(call)) return std::nullopt;
    const auto earlier = std::any_cast<std::size_t>(call.memory);
    const auto saved = call.program.driver.downloads();
    if (saved.size() > earlier) return Json(saved[earlier].string());
    return call.wait_or_fail(Error(Code::Timeout, "The download did not finish in time."));
}

}  // namespace

std::vector<OperationSpec> locator_action_operations() {
    return {{"locator.click", when_ready<click, Take::OneVisible>},
            {"locator.dblclick", when_ready<click, Take::OneVisible>},
            {"locator.hover", when_ready<hover>},
            {"locator.fill", when_ready<type<true>>},
            {"locator.type", when_ready<type<false>>},
            {"locator.press", when_ready<press>},
            {"locator.check", when_ready<set_checked<true>>},
            {"locator.uncheck", when_ready<set_checked<false>>},
            {"locator.selectOption", when_ready<select_option>},
            {"locator.setInputFiles", when_ready<set_input_files>},
            {"locator.scrollIntoViewIfNeeded", when_ready<scroll_into_view>},
            {"locator.downloadMedia", download_media}};
}

}  // namespace browser_agent::code_mode
