// What a quoted phrase means. Each function gives all that rank best, so more than one is a tie.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "vision/element.h"
#include "vision/observation/observer.h"

namespace browser_agent {

// Those with that very name, else in another letter case, else with it in their name; in view if any is.
[[nodiscard]] std::vector<const Line*> controls_named(const Observation& observation, const std::string& phrase);

// The controls themselves, but for rows and cards that only have the phrase in their name: there, what shows it.
[[nodiscard]] std::vector<Element> places_in_controls(const std::vector<const Line*>& controls,
                                                      const std::string& phrase, const Observer& observer,
                                                      const Progress& progress);

// Whether it is the whole name of just one control, or else the whole text of just one element.
[[nodiscard]] bool is_sole_and_whole(const Observation& observation, const std::shared_ptr<Page>& tab,
                                     const std::string& phrase, const Progress& progress);

// For a phrase that names no listed control: what shows it as text, which may take a click through a listener far
// above it. Failing that, the controls anywhere in the page that have it as their whole name.
[[nodiscard]] std::vector<Element> elements_with_phrase(const std::shared_ptr<Page>& tab, const std::string& phrase,
                                                        const Progress& progress);

}  // namespace browser_agent
