// The tabs that one run has in a browser, which of them is current, and their downloads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/cleanup.h"
#include "base/error.h"
#include "cdp/browser.h"
#include "cdp/notice.h"
#include "cdp/page.h"

namespace browser_agent {

struct ContextParts;

// A download that gave no file.
struct UnfinishedDownload {
    std::string name;
    std::string reason;
};

struct DownloadRecord {
    std::vector<std::filesystem::path> saved;
    std::vector<UnfinishedDownload> unfinished;  // Those that failed or were stopped, and those still running.
};

// A tab of the person's browser that is not ours. Its title and URL are filtered.
struct PersonsTab {
    std::string id;
    std::string title;
    std::string url;
};

enum class Admission : std::uint8_t { Granted, Refused, Pending };

// Judges the address of each document that the domain lists allow, before it is requested. It is called on another
// thread and cannot wait for a person: it says Pending, and the request is held until it is asked again.
using LoadApprover = std::function<Admission(const std::string& url)>;

// Gives what the private fields of the current tab hold, which is kept out of printouts and notices.
using PrivateValues = std::function<std::vector<std::string>()>;

// Shares no cookies, storage or cache with any other, unless it works in a profile: that of `userDataDir`, or that of
// a person's browser which is given no `storageState`. One thread at a time uses it, but for what says otherwise.
class Context {
public:
    Context(Browser& browser, const Options& options, const std::filesystem::path& download_folder, TextFilter filter,
            const Progress& progress);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    // Closes its tabs, but for those that are kept open.
    ~Context();

    [[nodiscard]] Browser& browser() const { return browser_; }

    // Opens a blank tab if there is none.
    [[nodiscard]] std::shared_ptr<Page> current(const Progress& progress);
    // Null if there is none. For any thread.
    [[nodiscard]] std::shared_ptr<Page> current_if_any() const;
    [[nodiscard]] std::vector<std::shared_ptr<Page>> tabs() const;
    // Throws NotFound.
    [[nodiscard]] std::shared_ptr<Page> tab(int number) const;
    // By number, filtered. The browser knows them, so a frozen tab cannot hold this up.
    [[nodiscard]] std::map<int, std::string> titles(const Progress& progress) const;

    std::shared_ptr<Page> open_tab(const Progress& progress);
    void switch_to(const std::shared_ptr<Page>& tab);
    void close(const std::shared_ptr<Page>& tab, const Progress& progress);
    // The page may ask whether to leave, as it could ask a person. Returns whether the tab was closed.
    [[nodiscard]] bool close_unless_it_asks(const std::shared_ptr<Page>& tab, const Progress& progress);
    // Answers the tab's dialog, and closes the tab if that is what was agreed to.
    void answer_dialog(const std::shared_ptr<Page>& tab, bool accept, const std::string& text,
                       const Progress& progress);
    // How long a server has to answer a navigation, in each tab that there is or will be.
    void set_navigation_limit(Duration limit);

    // Does what pages have asked for and the browser cannot do by itself: saves their printouts and PDFs, and clears
    // away a passkey's dialog. Each gives a notice, as does what they copied. Call it around actions and before a look.
    void answer_prompts(const PrivateValues& private_values, const Progress& progress);
    // What has happened since this was last called.
    [[nodiscard]] std::vector<Notice> take_notices();
    [[nodiscard]] DownloadRecord downloads() const;
    // Why HTTP authentication kept the current tab from a page, if it did since this was last called. The browser
    // shows only an empty page or a network error.
    [[nodiscard]] std::optional<Error> take_login_refusal();

    // Until the result is released, nothing is loaded from this machine or its network.
    [[nodiscard]] Cleanup block_local_addresses(const Progress& progress);
    [[nodiscard]] bool shows_local_page() const;
    // Throws DomainBlocked, with the reason.
    void require_allowed(const std::string& url) const;

    // The rest is for a browser that belongs to a person.

    // Asks only the browser, and none of the tabs. Empty in any other browser.
    [[nodiscard]] std::vector<PersonsTab> persons_tabs(const Progress& progress) const;
    // Makes one of those our current tab, which is kept open. Throws NotFound, NotPermitted for a page of the
    // browser's own, DomainBlocked, and Timeout if its page does not answer.
    std::shared_ptr<Page> claim(const std::string& id, const Progress& progress);
    // The tab stays when this is destroyed.
    void keep_open(const Page& tab);
    // The approver must outlive this.
    void set_load_approver(LoadApprover approver);
    // Asks it again about the loads that it left pending. For any thread.
    void review_held_loads();

    // For cdp/ alone.
    [[nodiscard]] ContextParts& parts() const { return *parts_; }

private:
    Browser& browser_;
    std::unique_ptr<ContextParts> parts_;
};

}  // namespace browser_agent
