// From the place that an action names to an element.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/locate/place.h"
#include "vision/observation/observer.h"

namespace browser_agent {

// What the page script says of an element before an action.
struct ElementState {
    std::string role;
    std::string name;
    bool is_disabled = false;
    std::optional<bool> checked;  // Nothing if it is no toggle.
    std::string files;            // The names of those that it holds.
};

void from_json(const Json& json, ElementState& state);

struct Target {
    std::optional<Element> element;  // Nothing only for a point with nothing under it.
    std::optional<ViewPoint> point;  // Set if the point itself was named.
    std::string summary;             // 'button "Sign in"'
    ElementState state;
    std::string phrase;  // Set if it was named by words, which the pointer then goes to.
};

// Throws StaleElement.
[[nodiscard]] Target target_of(const Element& element, const Progress& progress);
[[nodiscard]] std::optional<Target> target_at(const std::shared_ptr<Page>& tab, ViewPoint point,
                                              const Progress& progress);

// Finds places in one tab, as they were meant by someone who saw the observer's last observation.
struct TargetFinder {
    // Throws NotFound, NotUnique or StaleElement.
    [[nodiscard]] Target find(const Place& place) const;
    // After a redraw, that is the one control that is the same. Throws StaleElement if there is none.
    [[nodiscard]] Element element(int index) const;
    // Whether the place is one control or text that says just that, or an index that still stands.
    [[nodiscard]] bool is_certain(const Place& place) const;
    // Throws InvalidAction if it lies outside the viewport.
    [[nodiscard]] ViewPoint point(const Place& place) const;

    std::shared_ptr<Page> tab;
    Observer& observer;
    Size points;  // The coordinates that they have for the viewport's far corner.
    const Progress& progress;
};

}  // namespace browser_agent
