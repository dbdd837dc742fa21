// An observation as a model reads it.
#pragma once

#include <string>

#include "vision/observation/observation.h"

namespace browser_agent {

struct TextForm {
    Size points;            // The reader's coordinates for the viewport's far corner.
    bool shows_dom = true;  // If not, only the address, the tabs and a dialog.
    int shrink_level = 0;   // Each level halves the size budget.
};

[[nodiscard]] std::string observation_text(const Observation& observation, const TextForm& form);

}  // namespace browser_agent
