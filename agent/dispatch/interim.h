// What happens between two looks at the page, of which the second may show nothing: requests, messages and notices.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/actions/outcome.h"
#include "cdp/context.h"
#include "vision/observation/observation.h"

namespace browser_agent {

// Why a view is as it was. Either may be empty.
struct Stillness {
    std::string notice;  // May hold the page's words.
    std::string remark;  // Our own.
};

class Interim {
public:
    explicit Interim(Context& context) : context_(context) {}

    // Returns the current tab, if there is one.
    [[nodiscard]] std::shared_ptr<Page> begin_action(Outcome& outcome);
    // Gives the outcome its requests, messages and notices.
    void end_action(Outcome& outcome, const std::shared_ptr<Page>& first_tab, const Progress& progress);
    // Makes notices of what the observation does not show, and begins the next interim.
    void end_at(const Observation& observation);

    [[nodiscard]] std::vector<std::string> take_notices();
    // All that pages have shown since the last call, whether or not an observation has them.
    [[nodiscard]] std::vector<PageMessage> take_messages();
    [[nodiscard]] const Stillness& stillness() const { return stillness_; }

private:
    std::vector<PageMessage> gather_messages(Page& tab);
    void gather_notices();
    void note_typing(Outcome& outcome);
    void tell_messages(const Observation& observation);

    Context& context_;
    std::vector<PageMessage> messages_;
    std::vector<PageMessage> untaken_;
    std::optional<SpoiltValue> last_typed_;  // It may yet become one.
    std::vector<std::string> rewrites_;
    std::vector<PageRequest> writes_;
    std::vector<std::string> notices_;
    bool has_news_ = false;  // An outcome has told of something besides its action.
    Stillness stillness_;
};

}  // namespace browser_agent
