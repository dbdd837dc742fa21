// Observes the current tab of a context, and remembers what a model was shown.
#pragma once

#include "cdp/context.h"
#include "vision/observation/element_index.h"
#include "vision/observation/observation.h"

namespace browser_agent {

class Observer {
public:
    explicit Observer(Context& context) : context_(context) {}

    // For showing: marks what is new since the last call. A page that cannot be read is a `problem`, not an error.
    const Observation& observe(const Progress& progress);
    // For our own use: leaves the memory of what was shown alone.
    [[nodiscard]] Observation look(const Progress& progress);

    // Empty before the first call of observe.
    [[nodiscard]] const Observation& shown() const { return shown_; }
    // Whether the current tab has gone to another document since then.
    [[nodiscard]] bool is_outdated(const Progress& progress);

    [[nodiscard]] Element element(int index) const { return index_.element(index); }
    // Also for an element that no observation has shown.
    [[nodiscard]] int index_of(const Element& element) { return index_.index_of(element); }

private:
    [[nodiscard]] Observation read_current_tab(const Progress& progress);
    // What the browser knows without asking the page.
    [[nodiscard]] Observation surroundings_of(Page& tab, const Progress& progress);
    [[nodiscard]] std::vector<TabSummary> summarise_tabs(const Page& current, const Progress& progress);

    Context& context_;
    ElementIndex index_;
    Observation shown_;
};

}  // namespace browser_agent
