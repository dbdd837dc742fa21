#include "cdp/page_log.h"

#include <algorithm>

#include "base/text.h"
#include "cdp/context/console_text.h"
#include "cdp/context/parts.h"

namespace browser_agent {
namespace {

constexpr std::size_t longest_word = 40;

bool is_fault(const ConsoleEntry& entry) {
    return entry.level == "error" || entry.level == "warning";
}

bool is_fault(const RequestEntry& entry) {
    return entry.has_failed();
}

bool is_over(const ConsoleEntry& /*entry*/) {
    return true;
}

bool is_over(const RequestEntry& entry) {
    return entry.took.has_value();
}

void end_request(RequestEntry& request, int status) {
    request.status = status;
    request.took = std::chrono::duration_cast<Duration>(Clock::now() - request.began);
}

}  // namespace

// A fault outlasts the chatter that follows it.
template <typename Entry>
void PageLog::Entries<Entry>::add(Entry entry) {
    if (kept.size() == most_entries) {
        auto least = std::ranges::find_if(kept, [](const Entry& each) { return each.was_read || !is_fault(each); });
        if (least == kept.end()) least = kept.begin();
        dropped += least->was_read ? 0 : 1;
        kept.erase(least);
    }
    kept.push_back(std::move(entry));
}

template <typename Entry>
LogExcerpt<Entry> PageLog::Entries<Entry>::read(LogQuery query) {
    LogExcerpt<Entry> excerpt{.dropped = std::exchange(dropped, 0)};
    for (Entry& entry : kept) {
        if ((entry.was_read && !query.also_read) || (query.only_faults && !is_fault(entry))) continue;
        entry.was_read = is_over(entry);
        excerpt.entries.push_back(entry);
    }
    return excerpt;
}

// A site can tell that the Runtime domain is on, which must not cost a person's browser its standing unasked.
PageLog::PageLog(Context& context)
    : context_(context),
      has_runtime_from_start_(sees_uncaught_errors() && !context.browser().capabilities().belongs_to_person),
      subscription_(context.parts().connection.listen([this](const BrowserEvent& event) { apply(event); })) {}

bool PageLog::sees_uncaught_errors() const {
    return !context_.parts().tab_list.identity().stealth;
}

LogExcerpt<ConsoleEntry> PageLog::read_console(const Page& tab, LogQuery query, const Progress& progress) {
    Connection& connection = context_.parts().connection;
    // The browser answers after what the page has logged so far, and the first time after the errors that it has kept.
    if (sees_uncaught_errors() && tab.can_answer()) tab.target().call("Runtime.enable", Json::object(), progress);
    return connection.locked([&] { return tabs_[tab.number()].console.read(query); });
}

LogExcerpt<RequestEntry> PageLog::read_requests(const Page& tab, LogQuery query) {
    return context_.parts().connection.locked([&] { return tabs_[tab.number()].requests.read(query); });
}

void PageLog::apply(const BrowserEvent& event) {
    const ContextParts& context = context_.parts();
    if (event.method == "Target.detachedFromTarget") {
        std::erase_if(tabs_, [&](const auto& each) {
            return std::ranges::count(context.tab_list.tabs, each.first, &Page::number) == 0;
        });
        for (auto& [number, log] : tabs_) log.sessions.erase(text_at(event.params, "sessionId"));
    }
    const auto tab = context.tab_list.tab_of_session(event.session);
    if (!tab) return;
    TabLog& log = tabs_[tab->number()];
    if (log.sessions.insert(event.session).second) {
        context.connection.send(event.session, "Log.enable");
        if (has_runtime_from_start_) context.connection.send(event.session, "Runtime.enable");
    }
    if (event.method.starts_with("Network.")) {
        note_request(log, event);
    } else if (event.method != (has_runtime_from_start_ ? "Console.messageAdded" : "Runtime.consoleAPICalled")) {
        note_message(log, event);
    }
}

void PageLog::note_message(TabLog& log, const BrowserEvent& event) const {
    const ContextParts& context = context_.parts();
    auto entry = console_entry_of(event, context.tab_list.prompt_watch().token, context.filter);
    if (!entry) return;
    ConsoleEntry* last = log.console.kept.empty() ? nullptr : &log.console.kept.back();
    if (last != nullptr && !last->was_read && last->level == entry->level && last->text == entry->text &&
        last->place == entry->place) {
        ++last->count;
    } else {
        log.console.add(std::move(*entry));
    }
}

void PageLog::note_request(TabLog& log, const BrowserEvent& event) const {
    const Json& params = event.params;
    const std::string id = text_at(params, "requestId");
    auto& kept = log.requests.kept;
    // Each hop of a redirect has the same id.
    const auto known = std::ranges::find(kept.rbegin(), kept.rend(), id, &RequestEntry::id);
    if (known != kept.rend() && params.contains("redirectResponse"))
        end_request(*known, integer_at(member(params, "redirectResponse"), "status"));
    if (event.method == "Network.requestWillBeSent") {
        const Json& request = member(params, "request");
        const TextFilter& filter = context_.parts().filter;
        if (text_at(request, "url").starts_with("data:")) return;
        log.requests.add({.id = id,
                          .method = shorten(filtered(filter, text_at(request, "method")), longest_word),
                          .url = logged_address(text_at(request, "url"), filter),
                          .type = ascii_lower(text_at(params, "type")),
                          .began = Clock::now()});
    } else if (known != kept.rend() && event.method == "Network.responseReceived") {
        end_request(*known, integer_at(member(params, "response"), "status"));
    } else if (known != kept.rend() && event.method == "Network.loadingFailed") {
        // The browser also cancels the body of a download, and of an answer that has none.
        if (known->took && flag_at(params, "canceled")) return;
        end_request(*known, known->status);
        known->failure = text_at(member(params, "corsErrorStatus"), "corsError", text_at(params, "errorText"));
        if (known->failure.empty()) known->failure = text_at(params, "blockedReason", "failed");
        known->was_read = false;
    }
}

}  // namespace browser_agent
