#include "vision/observation/element_index.h"

#include "base/error.h"

namespace browser_agent {

int ElementIndex::index_of(const Element& element) {
    const std::pair key{element.world.tab()->number(), element.world.frame().document};
    auto document = documents_.find(key);
    if (document == documents_.end()) document = documents_.emplace(key, Document{element.world}).first;
    int& index = document->second.indices[element.handle];
    if (index == 0) index = ++last_index_;
    return index;
}

Element ElementIndex::element(int index) const {
    if (index < 1 || index > last_index_) throw Error(Code::NotFound, "No control has the index {}.", index);
    for (const auto& [key, document] : documents_) {
        for (const auto& [handle, known] : document.indices) {
            if (known == index) return {document.world, handle};
        }
    }
    throw Error(Code::StaleElement, "Control {} was on an earlier page. Use an index from the newest observation.",
                index);
}

void ElementIndex::forget_closed_documents() {
    std::erase_if(documents_, [](const auto& entry) { return !entry.second.world.is_current(); });
}

}  // namespace browser_agent
