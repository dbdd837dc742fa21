// The work that a page has not finished, and the words for it and for requests.
#pragma once

#include <string>
#include <vector>

#include "cdp/requests.h"

namespace browser_agent {

struct UnderWay {
    Traffic traffic;
    bool is_marked_busy = false;
    bool is_being_drawn = false;

    // Whether waiting may change what the page shows.
    [[nodiscard]] bool is_any() const {
        return !traffic.open.empty() || traffic.document == DocumentState::Loading || is_marked_busy || is_being_drawn;
    }
};

// These hold addresses, which are the page's words.
[[nodiscard]] std::vector<std::string> sentences_for(const UnderWay& under_way);
// "POST /pay (HTTP 500), GET /cart and 2 more", with the writes first.
[[nodiscard]] std::string request_list(const std::vector<PageRequest>& requests);
[[nodiscard]] std::string failure_sentence(const std::vector<PageRequest>& failures);

}  // namespace browser_agent
