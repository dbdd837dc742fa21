// Holds back each document of a new origin until the person has answered for it.
//
// The browser's I/O thread may not wait, and the call's thread is waiting for the very load that is held. So a third
// thread asks. Between calls nobody can be asked, and a new origin is refused.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "agent/dispatch/approvals.h"
#include "agent/dispatch/caller.h"
#include "base/cleanup.h"
#include "base/error.h"
#include "cdp/approval_page.h"
#include "cdp/context.h"
#include "credentials/redaction/redactor.h"

namespace browser_agent {

class OriginGate {
public:
    // So that a page full of frames cannot wear the person down.
    static constexpr std::size_t most_refusals_in_a_call = 3;

    // With a page, the person is asked there and never through the caller, who could answer for them.
    OriginGate(Approvals& approvals, const Redactor& redactor, ApprovalPage* page)
        : approvals_(approvals), redactor_(redactor), page_(page) {}

    // For as long as this is kept, that caller is asked. `review` is called when pending loads can be judged again.
    [[nodiscard]] Cleanup attach_caller(const Caller& caller, const std::function<void()>& review,
                                        const Progress& progress);

    // A run is one long call, so there the limit on refusals holds for each action.
    void begin_action();

    // The LoadApprover.
    [[nodiscard]] Admission judge(const std::string& url);
    [[nodiscard]] bool is_blocked(const std::string& url) const;
    // Asks if it must. Throws ApprovalDenied.
    void require(const std::string& url, const Progress& progress);
    // Until no question is open.
    void wait_for_answers(const Progress& progress);
    // Why the newest load was refused, if one was since this was last called.
    [[nodiscard]] std::optional<Error> take_refusal();

private:
    [[nodiscard]] Approvals::Standing standing_of(const std::string& origin) const;
    [[nodiscard]] Asker asker_of(const Caller& caller) const;
    void ask_each(const Caller& caller, const std::function<void()>& review, const Progress& progress);
    void ask_about(const std::string& origin, const Caller& caller, const Progress& progress);

    Approvals& approvals_;
    const Redactor& redactor_;
    ApprovalPage* page_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool can_ask_ = false;
    std::deque<std::string> questions_;  // The first is being asked.
    std::set<std::string> refused_;      // In this call.
    std::size_t refusals_ = 0;
    std::optional<Error> refusal_;
};

}  // namespace browser_agent
