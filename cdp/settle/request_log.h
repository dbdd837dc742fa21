// The newest requests of a tab that are worth knowing of, and which of them someone should be told about.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "cdp/requests.h"

namespace browser_agent {

// Addresses are as the page gave them.
class RequestLog {
public:
    struct Entry {
        PageRequest request;
        std::string id;
        std::size_t exact = 0;  // As in Signature.
        bool is_of_input = false;
        bool is_silent = false;  // Neither its being open nor its failure is news.
    };

    void add(Entry entry);
    void remove(const std::string& id);
    void set_status(const std::string& id, int status);
    // The first end counts, unless a later one brings the network's error.
    void end(const std::string& id, const std::string& error = "");
    // For a body that was given up on, and turns out to be wanted.
    void reopen(const std::string& id);
    // The page has gone, and with it all that was open but the request for the next.
    void leave_page(const std::string& next_id);
    // What the page had begun by itself by then, and still has open, is more likely a long poll than slow data.
    void dismiss_before(Clock::time_point time);

    // Null if it is not there.
    [[nodiscard]] const Entry* find(const std::string& id) const;
    [[nodiscard]] std::vector<PageRequest> since(Clock::time_point time) const;
    [[nodiscard]] std::vector<PageRequest> open() const;
    // Each is given once, and none that a second try has made good.
    [[nodiscard]] std::vector<PageRequest> take_failures();

private:
    [[nodiscard]] Entry* newest(const std::string& id);

    std::deque<Entry> entries_;
};

}  // namespace browser_agent
