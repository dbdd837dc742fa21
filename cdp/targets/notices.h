// The notices of a context that have yet to be taken.
#pragma once

#include <utility>
#include <vector>

#include "cdp/notice.h"

namespace browser_agent {

// Bounded, since a page can raise alerts or open windows without end.
class Notices {
public:
    void add(Notice added) {
        if (!kept_.empty() && kept_.back() == added) return;
        if (kept_.size() < limit) {
            kept_.push_back(std::move(added));
        } else if (kept_.size() == limit) {
            kept_.emplace_back(notice::More{});
        }
    }

    [[nodiscard]] std::vector<Notice> take() { return std::exchange(kept_, {}); }

private:
    static constexpr std::size_t limit = 8;

    std::vector<Notice> kept_;
};

}  // namespace browser_agent
