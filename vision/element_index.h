// The numbers by which a model names elements. One belongs to its element for life, and is never given to another.
#pragma once

#include <map>
#include <tuple>

#include "vision/element.h"

namespace browser_agent {

class ElementIndex {
public:
    [[nodiscard]] int index_of(const Element& element);
    // Throws NotFound for a number that was never given, and StaleElement if its document is gone.
    [[nodiscard]] const Element& element(int index) const;

    // Keeps memory flat over a long run.
    void forget_closed_documents();

private:
    std::map<int, Element> elements_;
    std::map<std::tuple<int, int, int>, int> indices_;  // By tab, document and handle.
    int last_index_ = 0;
};

}  // namespace browser_agent
