// What a program can do to a locator's element. Each ends in an action on the element's index.
#include <any>
#include <string>
#include <vector>

#include "agent/actions/handlers/dropdown.h"
#include "agent/actions/handlers/files.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/actions/handlers/view.h"
#include "agent/actions/input/aim.h"
#include "agent/code_mode/locator.h"
#include "agent/code_mode/operations.h"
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
        // The element is there, so only an option can still be missing. A person would be asked for each attempt.
        const bool is_wrong =
            error.code() == Code::NotUnique || (error.code() == Code::NotFound && !call.fields.contains("choices"));
        if (is_wrong || !call.program.dispatcher.is_transient(error) || call.sent_input ||
            call.program.resources.options.confirm)
            throw;
        return call.wait_or_fail(error);
    }
}

template <typename Typed>
void perform_on(Call& call, const Element& element, Typed action) {
    action.target.index = index_for(call, element);
    call.perform(action);
}

Json scroll_into_view(Call& call, const Element& element) {
    if (element.call("middleOf", {}, call.progress).empty())
        throw Error(Code::NotActionable, "The locator's element is hidden.");
    perform_on(call, element, ScrollAction());
    return nullptr;
}

// `force` aims at the element's middle, whatever is on top there.
template <typename Typed>
Json point_at(Call& call, const Element& element) {
    auto action = call.action<Typed>({"button", "count", "modifiers"});
    if (!flag_at(call.fields, "force")) {
        perform_on(call, element, action);
        return nullptr;
    }
    scroll_into_view(call, element);
    const Placement placement(element.world, call.progress);
    const auto points = view_points(element.call("middleOf", {}, call.progress), placement.transform());
    if (points.empty()) throw Error(Code::NotActionable, "The locator's element is hidden.");
    action.target = {.x = points[0].x, .y = points[0].y};
    perform_input(call, action);
    return nullptr;
}

template <bool Clear>
Json type_on(Call& call, const Element& element) {
    type_text(call, index_for(call, element), Clear);
    return nullptr;
}

Json press_on(Call& call, const Element& element) {
    press_chord(call, index_for(call, element));
    return nullptr;
}

template <bool Wanted>
Json set_checked(Call& call, const Element& element) {
    const auto state = [&] { return element.call("toggleState", {}, call.progress); };
    const Json before = state();
    if (!before.is_boolean()) throw Error(Code::InvalidAction, "That element is no checkbox, radio button or switch.");
    if (before == Wanted) return nullptr;
    point_at<ClickAction>(call, element);
    // A click may lead away, or have the element drawn anew.
    if (state_after_click(element, call.progress) && state() != Wanted)
        throw Error(Code::NotActionable, "It was clicked, but is still {}checked.", Wanted ? "not " : "");
    return nullptr;
}

// A string is a value or a label, and an object may give value, label and index.
bool is_meant(const Json& choice, const ListOption& option, int position) {
    if (choice.is_string()) return choice == option.value || choice == option.label;
    const auto agrees = [&](const char* field, const Json& actual) {
        return !choice.contains(field) || choice[field] == actual;
    };
    return choice.is_object() && agrees("value", option.value) && agrees("label", option.label) &&
           agrees("index", position);
}

int position_of(const Json& choice, const std::vector<ListOption>& options) {
    for (int position = 0; position < std::ssize(options); ++position) {
        if (!is_meant(choice, options[position], position)) continue;
        if (options[position].is_disabled)
            throw Error(Code::NotActionable, "The option {} is disabled.", shorten(to_text(choice), 100));
        return position;
    }
    throw Error(Code::NotFound, "No option is {}.", shorten(to_text(choice), 100));
}

Json select_option(Call& call, const Element& element) {
    const Json& choices = member(call.fields, "choices");
    const auto select = native_select(element, call.progress);
    std::vector<std::string> labels;
    if (!select) {
        for (const Json& choice : choices) {
            labels.push_back(choice.is_string() ? choice.get<std::string>() : text_at(choice, "label"));
            perform_on(call, element, SelectDropdownAction{.text = labels.back()});
        }
        return labels;
    }
    const auto& options = select->options;
    std::vector<int> positions;
    std::vector<std::string> values;
    for (const Json& choice : choices) {
        if (!positions.empty() && !select->is_multiple) break;
        const ListOption& option = options[positions.emplace_back(position_of(choice, options))];
        labels.push_back(option.label);
        values.push_back(option.value);
    }
    perform_on(call, element, SelectDropdownAction{.text = join(labels, ", "), .positions = positions});
    return values;
}

Json set_input_files(Call& call, const Element& element) {
    give_paths(call, index_for(call, element));
    return nullptr;
}

Json start_download(Call& call, const Element& element) {
    const std::size_t earlier = call.program.driver.downloads().size();
    perform_on(call, element, DownloadMediaAction());
    call.memory = earlier;
    return nullptr;
}

Attempt download_media(Call& call) {
    if (!call.memory.has_value() && !when_ready<start_download>(call)) return std::nullopt;
    const auto earlier = std::any_cast<std::size_t>(call.memory);
    const auto saved = call.program.driver.downloads();
    if (saved.size() > earlier) return Json(download_path(call, saved[earlier]));
    return call.wait_or_fail(Error(Code::Timeout, "The download did not finish in time."));
}

}  // namespace

std::vector<OperationSpec> locator_action_operations() {
    return {{"locator.click", when_ready<point_at<ClickAction>, Take::OneVisible>},
            {"locator.dblclick", when_ready<point_at<ClickAction>, Take::OneVisible>},
            {"locator.hover", when_ready<point_at<HoverAction>>},
            {"locator.fill", when_ready<type_on<true>>},
            {"locator.type", when_ready<type_on<false>>},
            {"locator.press", when_ready<press_on>},
            {"locator.check", when_ready<set_checked<true>>},
            {"locator.uncheck", when_ready<set_checked<false>>},
            {"locator.selectOption", when_ready<select_option>},
            {"locator.setInputFiles", when_ready<set_input_files>},
            {"locator.scrollIntoViewIfNeeded", when_ready<scroll_into_view>},
            {"locator.downloadMedia", download_media}};
}

}  // namespace browser_agent::code_mode
