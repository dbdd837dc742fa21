// The numbers by which a model names elements. One belongs to its element for life, and is never given to another.
#pragma once

#include <map>
#include <utility>

#include "vision/element.h"

namespace browser_agent {

class ElementIndex {
public:
    [[nodiscard]] int index_of(const Element& element);
    // Throws NotFound for a number that was never given, and StaleElement if its document is gone.
    [[nodiscard]] Element element(int index) const;

    // Keeps memory flat over a long run.
    void forget_closed_documents();

private:
    struct Document {
        World world;
        std::map<int, int> indices;  // By handle.
    };

    std::map<std::pair<int, int>, Document> documents_;  // By tab and document.
    int last_index_ = 0;
};

}  // namespace browser_agent
