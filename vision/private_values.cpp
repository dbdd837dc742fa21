#include "vision/private_values.h"

#include "vision/page_script.h"

namespace browser_agent {

std::vector<std::string> private_values(const std::shared_ptr<Page>& tab, const Progress& progress) {
    tab->require_answering();
    std::vector<std::string> values;
    for_each_document(tab, progress, [&](const World& world) {
        for (const Json& value : world.call_unfiltered("privateValues", {}, progress))
            values.push_back(value.get<std::string>());
        return false;
    });
    return values;
}

}  // namespace browser_agent
