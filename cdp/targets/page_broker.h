// Decides whose each page of a browser is. A new page is paused until its owner has set it up.
#pragma once

#include <functional>
#include <list>
#include <set>
#include <string>
#include <vector>

#include "cdp/protocol/connection.h"

namespace browser_agent {

struct AttachedPage {
    std::string target_id;
    std::string session;
    std::string context_id;
    std::string opener_id;  // Empty also for a link that was opened with the middle button.
    std::string url;
    bool is_paused = false;
};

// A page that nobody wants is resumed and left alone.
class PageBroker {
public:
    // Runs as a listener does. Returns whether it takes the page, and with it the duty to resume it.
    using Taker = std::function<bool(const AttachedPage&)>;

    explicit PageBroker(Connection& connection);

    // Offers the pages that open by themselves, for as long as the subscription is kept.
    [[nodiscard]] Cleanup offer_to(Taker taker);

    // Whether several runs share the browser.
    [[nodiscard]] bool has_several_takers() const {
        return connection_.locked([&] { return takers_.size() > 1; });
    }

    // A blank page, still paused. An empty `context_id` stands for the profile's own context.
    [[nodiscard]] AttachedPage open(const std::string& context_id, Json how, const Progress& progress);
    // A page that is already running.
    [[nodiscard]] AttachedPage attach(const std::string& target_id, const Progress& progress);

private:
    AttachedPage request(std::string_view method, Json params, const Progress& progress);
    void apply(const BrowserEvent& event);
    [[nodiscard]] bool may_be_requested(const AttachedPage& page) const;
    void hand_out_undecided();

    Connection& connection_;
    std::list<Taker> takers_;
    std::multiset<std::string> requests_;  // The context of each that is under way.
    std::vector<AttachedPage> undecided_;
    Cleanup subscription_;
};

}  // namespace browser_agent
