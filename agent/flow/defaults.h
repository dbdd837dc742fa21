// What a form's controls were left at. A site that remembers the last entry gives the next row other defaults, and a
// branch that does not touch a box for "no" would then send a "yes".
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "vision/observation/observation.h"

namespace browser_agent {

// By role and name, as in "checkbox Private": "on", "off", "empty", "filled", or the option that is chosen.
using ControlStates = std::map<std::string, std::string>;

class FormWatch {
public:
    void observed(const Observation& observation);

    // Of the current document's controls that have a name of their own, and have stayed as they were first seen.
    [[nodiscard]] ControlStates unchanged() const;
    // A sentence about the first control that is known to be in another state.
    [[nodiscard]] std::optional<std::string> difference_from(const ControlStates& recorded) const;

private:
    std::pair<int, int> document_;
    ControlStates newest_;
    std::set<std::string> unsteady_;
};

[[nodiscard]] std::string control_key(const std::string& role, const std::string& name);

}  // namespace browser_agent
