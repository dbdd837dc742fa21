#include "vision/observation/observation.h"

#include <fmt/format.h>

namespace browser_agent {

const Line* Observation::control(int index) const {
    for (const Line* line : controls()) {
        if (line->index == index) return line;
    }
    return nullptr;
}

std::vector<const Line*> Observation::controls() const {
    std::vector<const Line*> found;
    for (const auto* lines : {&in_view, &offscreen}) {
        for (const Line& line : *lines) {
            if (line.kind == Line::Kind::Control) found.push_back(&line);
        }
    }
    return found;
}

std::string gist_of(const Line& line) {
    std::string gist = fmt::format("{} {}", line.role, line.text);
    for (const auto& [name, value] : line.states.items()) {
        if (name != "focused") gist += fmt::format(" {}={}", name, to_text(value));
    }
    return gist;
}

std::vector<std::string> gist_of(const Observation& observation) {
    std::vector<std::string> gist{observation.url, observation.title, to_text(observation.remaining_scroll),
                                  observation.dialog ? observation.dialog->message : observation.problem,
                                  std::to_string(observation.tabs.size())};
    for (const Line& line : observation.in_view) {
        gist.push_back(gist_of(line));
        if (line.point) gist.back() += fmt::format(" {},{}", line.point->x, line.point->y);
    }
    return gist;
}

}  // namespace browser_agent
