// The console messages, errors and requests of a context's tabs, as a developer's tools list them. Nothing is gathered
// for a context that has no such log.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cdp/context.h"

namespace browser_agent {

struct BrowserEvent;

// The texts of these two are filtered and cut, and the values of an address's query are left out.
struct ConsoleEntry {
    std::string level;  // "error", "warning", "info", "log" or "debug".
    std::string text;
    std::string place;  // An address, with a line if it is a script's.
    int count = 1;      // Of the same in a row.
    bool was_read = false;
};

struct RequestEntry {
    std::string id;
    std::string method;
    std::string url;
    std::string type;  // Such as "document", "fetch" or "image".
    int status = 0;
    std::string failure;
    Clock::time_point began;
    std::optional<Duration> took;  // Until the headers or the failure came.
    bool was_read = false;

    [[nodiscard]] bool has_failed() const { return status >= 400 || !failure.empty(); }
};

struct LogQuery {
    bool only_faults = false;  // Errors and warnings, or requests that failed.
    bool also_read = false;    // Those that an earlier query gave too.
};

template <typename Entry>
struct LogExcerpt {
    std::vector<Entry> entries;  // The oldest first.
    std::size_t dropped = 0;     // For lack of room, and never read.
};

class PageLog {
public:
    static constexpr std::size_t most_entries = 100;  // Of each kind, for each tab.

    explicit PageLog(Context& context);

    // Stealth leaves the protocol's Runtime domain off, and only that tells of them.
    [[nodiscard]] bool sees_uncaught_errors() const;
    [[nodiscard]] LogExcerpt<ConsoleEntry> read_console(const Page& tab, LogQuery query, const Progress& progress);
    [[nodiscard]] LogExcerpt<RequestEntry> read_requests(const Page& tab, LogQuery query);

private:
    template <typename Entry>
    struct Entries {
        void add(Entry entry);
        [[nodiscard]] LogExcerpt<Entry> read(LogQuery query);

        std::deque<Entry> kept;
        std::size_t dropped = 0;
    };
    struct TabLog {
        Entries<ConsoleEntry> console;
        Entries<RequestEntry> requests;
        std::set<std::string> sessions;
    };

    void apply(const BrowserEvent& event);
    void note_message(TabLog& log, const BrowserEvent& event) const;
    void note_request(TabLog& log, const BrowserEvent& event) const;

    Context& context_;
    bool has_runtime_from_start_;
    std::map<int, TabLog> tabs_;  // By number, under the connection's lock.
    Cleanup subscription_;
};

}  // namespace browser_agent
