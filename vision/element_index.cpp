#include "vision/element_index.h"

#include "base/error.h"

namespace browser_agent {

int ElementIndex::index_of(const Element& element) {
    const std::tuple key{element.world.tab()->identity().number, element.world.frame().document, element.handle};
    const auto [entry, is_new] = indices_.try_emplace(key, last_index_ + 1);
    if (is_new) elements_.emplace(++last_index_, element);
    return entry->second;
}

const Element& ElementIndex::element(int index) const {
    if (const auto found = elements_.find(index); found != elements_.end()) return found->second;
    if (index < 1 || index > last_index_) throw Error(Code::NotFound, "No control has the index {}.", index);
    throw Error(Code::StaleElement, "Control {} was on an earlier page. Use an index from the newest observation.",
                index);
}

void ElementIndex::forget_closed_documents() {
    std::erase_if(elements_, [](const auto& entry) { return !entry.second.world.is_current(); });
    std::erase_if(indices_, [&](const auto& entry) { return !elements_.contains(entry.second); });
}

}  // namespace browser_agent
