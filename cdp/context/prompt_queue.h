// What a context's pages have asked of the browser. What can be told at once becomes a notice, and the rest waits here
// for prompts.h.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cdp/context/tab_list.h"

namespace browser_agent {

struct ShownPdf {
    std::shared_ptr<Page> tab;
    std::string url;
};

struct PendingPrompts {
    std::vector<Json> printouts;
    std::vector<notice::Copy> copies;    // Not yet filtered.
    bool has_clipboard_changed = false;  // By a page that did not say to what.
    std::vector<ShownPdf> pdfs;
};

// Needs the connection's lock.
class PromptQueue {
public:
    PromptQueue(TabList& tabs, TextFilter filter) : tabs_(tabs), filter_(std::move(filter)) {}

    void apply(const BrowserEvent& event);
    [[nodiscard]] PendingPrompts take() { return std::exchange(pending_, {}); }

private:
    void note_report(const std::shared_ptr<Page>& tab, Json report);
    void note_printout(Json printout);
    void note_request(const Page& tab, const Json& request);
    void note_document(const std::shared_ptr<Page>& tab, const std::string& frame_id);
    void note_pdf(const std::shared_ptr<Page>& tab, const std::string& url);

    TabList& tabs_;
    TextFilter filter_;
    PendingPrompts pending_;
    std::map<std::string, std::string> arriving_pdfs_;  // By frame. Each becomes a download, or is shown there.
    std::set<std::size_t> known_pdfs_;                  // Hashes of addresses, which can be whole files.
};

}  // namespace browser_agent
