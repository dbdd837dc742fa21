#include "agent/flow/seen_text.h"

#include <algorithm>

#include "agent/flow/pattern.h"

namespace browser_agent {

void SeenText::add(const std::string& text, std::size_t step) {
    first_steps_.try_emplace(text, step);
}

void SeenText::add(const Observation& observation, std::size_t step) {
    if (observation.dialog) add(observation.dialog->message, step);
    for (const auto* lines : {&observation.in_view, &observation.offscreen}) {
        for (const Line& line : *lines) {
            add(line.text, step);
            add(text_at(line.states, "value"), step);
            if (line.role == "checkbox" || line.role == "switch") tick_boxes_.insert(line.text);
            const bool is_field = line.role == "textbox" || line.role == "searchbox" || line.role == "spinbutton" ||
                                  line.role == "combobox";
            if (is_field || (line.role == "button" && !has_digit(line.text))) commands_.insert(line.text);
        }
    }
}

bool SeenText::has_words(std::string_view words, std::size_t by_step) const {
    return std::ranges::any_of(first_steps_, [&](const auto& entry) {
        return entry.second <= by_step && browser_agent::has_words(entry.first, words);
    });
}

bool SeenText::is_command(std::string_view words) const {
    return std::ranges::any_of(commands_,
                               [&](const std::string& name) { return browser_agent::has_words(name, words); });
}

bool SeenText::has_line(const std::string& text, std::size_t by_step) const {
    const auto found = first_steps_.find(text);
    return found != first_steps_.end() && found->second <= by_step;
}

}  // namespace browser_agent
