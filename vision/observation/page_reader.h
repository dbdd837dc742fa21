// Reads the text and controls of a tab, frame by frame.
#pragma once

#include "vision/observation/element_index.h"
#include "vision/observation/observation.h"

namespace browser_agent {

// Fills in the parts of `observation` that come from the page. Throws as World's calls do.
void read_page(const std::shared_ptr<Page>& tab, ElementIndex& index, Observation& observation,
               const Progress& progress);

}  // namespace browser_agent
