// What a program can ask a locator.
#include <string>
#include <utility>

#include "agent/code_mode/locator.h"
#include "agent/code_mode/operations.h"

namespace browser_agent::code_mode {
namespace {

Attempt count(Call& call) {
    const auto found = find(call, Take::Count);
    return found ? Attempt(found->count) : std::nullopt;
}

std::optional<Found> find_list(Call& call, Take take, std::string_view reading = "") {
    auto found = find(call, take, reading);
    if (!found || found->count <= limits::list_entries) return found;
    throw Error(Code::ResourceLimit, "The locator matches {} elements, and a list may have {}. Narrow it.",
                found->count, limits::list_entries);
}

Attempt all(Call& call) {
    const auto found = find_list(call, Take::Count);
    return found ? Attempt(found->count) : std::nullopt;
}

Attempt read_each(Call& call, std::string_view reading) {
    auto found = find_list(call, Take::Each, reading);
    if (!found) return std::nullopt;
    return found->count == 0 ? Json::array() : std::move(found->value);
}

Attempt read_one(Call& call, std::string_view reading) {
    auto found = find_one(call, Take::One, reading);
    return found ? Attempt(std::move(found->value)) : std::nullopt;
}

Attempt is_visible(Call& call) {
    const auto found = find(call, Take::One, "isVisible");
    return found ? Attempt(found->value == true) : std::nullopt;
}

Attempt wait_for(Call& call) {
    const std::string state = text_at(call.fields, "state", "visible");
    const bool is_about_sight = state == "visible" || state == "hidden";
    if (!is_about_sight && state != "attached" && state != "detached")
        throw Error(Code::InvalidAction, "state is attached, detached, visible or hidden.");
    const auto found = find(call, Take::One, "isVisible");
    if (!found) return std::nullopt;
    const bool is_there = is_about_sight ? found->value == true : found->count > 0;
    if (is_there == (state == "visible" || state == "attached")) return Json();
    return call.wait_or_fail(Error(Code::Timeout, "The locator's element did not become {} in time.", state));
}

}  // namespace

std::vector<OperationSpec> locator_query_operations() {
    return {{"locator.count", count},
            {"locator.all", all},
            {"locator.waitFor", wait_for},
            {"locator.isVisible", is_visible},
            {"locator.isEnabled", [](Call& call) { return read_one(call, "isEnabled"); }},
            {"locator.isChecked", [](Call& call) { return read_one(call, "isChecked"); }},
            {"locator.textContent", [](Call& call) { return read_one(call, "textContent"); }},
            {"locator.innerText", [](Call& call) { return read_one(call, "innerText"); }},
            {"locator.inputValue", [](Call& call) { return read_one(call, "inputValue"); }},
            {"locator.getAttribute", [](Call& call) { return read_one(call, "getAttribute"); }},
            {"locator.allTextContents", [](Call& call) { return read_each(call, "textContent"); }},
            {"locator.allInnerTexts", [](Call& call) { return read_each(call, "innerText"); }}};
}

}  // namespace browser_agent::code_mode
