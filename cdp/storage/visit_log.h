// Where tabs have been, and what they have stored. sessionStorage cannot be read once a tab has moved on or closed.
#pragma once

#include <map>
#include <set>
#include <string>

#include "cdp/protocol/connection.h"
#include "cdp/storage/storage_state.h"

namespace browser_agent {

struct Visits {
    std::set<std::string> origins;       // Not those of frames in another site's page, whose storage is kept apart.
    std::set<std::string> sites;         // Such as example.com. Not those of frames, which any page can add.
    std::set<std::string> removed_from;  // Origins where a page took something out of its storage.
    std::set<std::string> left_unread;   // Origins that a tab left before read_new_pages came to them.
    std::map<std::string, StoredItems> session_storage;  // By origin. Where tabs differ, the last write counts.
    std::map<std::string, StoredItems> local_storage;    // By origin. A profile has more than was written here.
};

class VisitLog {
public:
    VisitLog(Connection& connection, Visits earlier);

    // With the connection's lock held, before the page runs.
    void watch(const std::string& session);
    [[nodiscard]] Visits visits() const;
    // A write to localStorage just before a page is left can go unreported. So this asks each tab that has got a new
    // page since. One that does not answer before the time is up or the call is stopped is asked again by the next.
    void read_new_pages(const Progress& progress);
    // That of a tab that is still open, or empty.
    [[nodiscard]] std::string any_session() const;

private:
    void apply(const BrowserEvent& event);
    void note_frame(const Json& frame, const std::string& tab);
    void note_storage(const BrowserEvent& event);

    Connection& connection_;
    Visits visits_;
    std::map<std::string, std::string> tab_of_session_;
    std::map<std::string, std::string> site_of_tab_;
    std::map<std::string, std::string> unread_origin_of_tab_;
    int changes_ = 0;  // New pages and writes to localStorage, either of which outdates an answer.
    Cleanup subscription_;
};

}  // namespace browser_agent
