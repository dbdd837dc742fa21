// The protocol's side of a Context: a part for each job, and the order in which they hear of events.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "cdp/context/console_flood.h"
#include "cdp/context/downloads.h"
#include "cdp/context/page_zoom.h"
#include "cdp/context/prompt_queue.h"
#include "cdp/context/tab_list.h"
#include "cdp/network/context_guard.h"
#include "cdp/targets/browser_target.h"

namespace browser_agent {

struct ContextParts {
    ContextParts(Browser& given_browser, const Options& options, const std::filesystem::path& download_folder,
                 const TextFilter& given_filter, const Progress& progress);

    // `prepare` gets the session of the paused page before it becomes a tab, and leaves the page blank.
    std::shared_ptr<Page> open_tab(const Progress& progress, const SessionHook& prepare = nullptr);

    Browser& browser;
    Connection& connection;
    TextFilter filter;
    std::string id;  // Empty if it works in a profile.
    // The connection's lock guards these five.
    TabList tab_list;
    Downloads downloads;
    PromptQueue prompts{tab_list, filter};
    ConsoleFlood console_flood{connection, tab_list};
    std::optional<PageZoom> zoom;
    ContextGuard guard;
    Cleanup subscription;
    Cleanup offers;

private:
    void apply(const BrowserEvent& event);
    void begin_download(const BrowserEvent& will_begin);
};

}  // namespace browser_agent
