// What a run has been shown so far, by pages and by tools, and since when.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "vision/observation/observation.h"

namespace browser_agent {

// `step` counts the steps of the flow that had been done by then.
class SeenText {
public:
    void add(const std::string& text, std::size_t step);
    void add(const Observation& observation, std::size_t step);

    [[nodiscard]] bool has_words(std::string_view words, std::size_t by_step) const;
    // As a whole line or name.
    [[nodiscard]] bool has_line(const std::string& text, std::size_t by_step) const;
    // Their labels.
    [[nodiscard]] const std::set<std::string>& tick_boxes() const { return tick_boxes_; }

    // Whether they are in the name of a field or a button, which is worked and not chosen from among others.
    [[nodiscard]] bool is_command(std::string_view words) const;

private:
    std::set<std::string> tick_boxes_;
    std::set<std::string> commands_;
    std::map<std::string, std::size_t> first_steps_;
};

}  // namespace browser_agent
