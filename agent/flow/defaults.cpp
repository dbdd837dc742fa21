#include "agent/flow/defaults.h"

#include <fmt/format.h>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_state = 80;

std::optional<std::string> state_of(const Line& control) {
    const std::string& role = control.role;
    const std::string value = text_at(control.states, "value", text_at(control.states, "text"));
    if (role == "checkbox" || role == "switch" || role == "radio")
        return flag_at(control.states, "checked") ? "on" : "off";
    if (role == "combobox") return value.empty() ? "empty" : shorten(value, longest_state);
    if (role == "textbox" || role == "spinbutton") return value.empty() ? "empty" : "filled";
    return std::nullopt;
}

}  // namespace

void FormWatch::observed(const Observation& observation) {
    if (const std::pair document(observation.tab, observation.document); document != document_) {
        *this = {};
        document_ = document;
    }
    std::set<std::string> listed;
    for (const Line* control : observation.controls()) {
        const auto state = state_of(*control);
        if (!state || control->text.empty()) continue;
        const std::string key = control_key(control->role, control->text);
        if (!listed.insert(key).second || (newest_.contains(key) && newest_[key] != *state)) unsteady_.insert(key);
        newest_[key] = *state;
    }
}

ControlStates FormWatch::unchanged() const {
    ControlStates states = newest_;
    std::erase_if(states, [&](const auto& each) { return unsteady_.contains(each.first); });
    return states;
}

std::optional<std::string> FormWatch::difference_from(const ControlStates& recorded) const {
    for (const auto& [key, state] : recorded) {
        if (const auto now = newest_.find(key); now != newest_.end() && now->second != state)
            return fmt::format("The {} is {}, and the recorded run left it {}.", key, in_quotes(now->second),
                               in_quotes(state));
    }
    return std::nullopt;
}

std::string control_key(const std::string& role, const std::string& name) {
    return role + ' ' + name;
}

}  // namespace browser_agent
