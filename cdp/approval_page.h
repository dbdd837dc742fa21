// The extension's own page, on which the person is asked, and the answers that they have given there.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/cleanup.h"
#include "base/json_fwd.h"
#include "base/progress.h"

namespace browser_agent {

class Browser;
class Connection;

// What the person is shown of an agent. Both texts must be redacted.
struct Asker {
    std::string who;
    std::string purpose;

    friend bool operator==(const Asker&, const Asker&) = default;
};

// Every member may be called from any thread.
class ApprovalPage {
public:
    enum class Answer : std::uint8_t { None, Allowed, Blocked };

    // Throws BrowserUnavailable if the extension is of another build, or the person has stopped it.
    ApprovalPage(Connection& connection, const Progress& progress);

    // Not in a browser without windows.
    [[nodiscard]] bool can_ask() const { return can_ask_; }
    // Tells this browser profile from any other, for as long as the extension stays installed in it.
    [[nodiscard]] const std::string& profile() const { return profile_; }
    // As it stands now, since the person can revoke it. It does not wait.
    [[nodiscard]] Answer answer_for(const std::string& origin) const;
    // The ids of the tabs that they have shared from the toolbar, and that no agent has taken.
    [[nodiscard]] std::vector<std::string> shared_tabs() const;

    void introduce(const Asker& asker);
    // Returns once they have answered, or have left the question for too long.
    void ask_for_origin(const std::string& origin, const Asker& asker, const Progress& progress);
    // Asks unless the tab is shared. Their consent covers its origin. Throws ApprovalDenied.
    void require_tab(const std::string& id, const Progress& progress);

private:
    // Null if no answer came. `subject` names the question, to withdraw it.
    Json ask(std::string_view method, Json params, const std::string& subject, const Progress& progress);

    Connection& connection_;
    bool can_ask_ = false;
    std::string profile_;
    mutable std::mutex mutex_;
    Asker asker_;
    std::set<std::string> allowed_;
    std::set<std::string> blocked_;
    std::vector<std::string> shared_tabs_;
    Cleanup subscription_;
};

// Null unless it `asks_person`.
[[nodiscard]] ApprovalPage* approval_page_of(const Browser& browser);

// Each profile has logins of its own, so work that began in one stays there. Notes the profile in `bound` if that is
// empty, and else throws BrowserUnavailable for another, with the remedy. Does nothing without an approval page.
void bind_to_profile(const Browser& browser, std::string& bound, std::string_view remedy);

}  // namespace browser_agent
