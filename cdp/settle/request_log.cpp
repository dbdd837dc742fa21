#include "cdp/settle/request_log.h"

#include <algorithm>
#include <utility>

namespace browser_agent {
namespace {

using State = PageRequest::State;

constexpr std::size_t most_entries = 200;
constexpr Duration longest_open = 5min;

// Pages ask for who is signed in, and for what may not exist, as a matter of course.
bool is_expected_refusal(const RequestLog::Entry& entry) {
    const PageRequest& request = entry.request;
    return !entry.is_of_input && !request.may_write() && (request.status == 401 || request.status == 404);
}

}  // namespace

void RequestLog::add(Entry entry) {
    if (entries_.size() == most_entries) {
        // A flood of reads must not push out a write, or what has yet to be told.
        const auto spare = std::ranges::find_if(entries_, [](const Entry& each) {
            return !each.request.may_write() && (each.is_silent || each.request.state == State::Answered);
        });
        entries_.erase(spare == entries_.end() ? entries_.begin() : spare);
    }
    entries_.push_back(std::move(entry));
}

void RequestLog::remove(const std::string& id) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.id == id; });
}

// The steps of a redirect share an id.
RequestLog::Entry* RequestLog::newest(const std::string& id) {
    const auto found =
        std::find_if(entries_.rbegin(), entries_.rend(), [&](const Entry& each) { return each.id == id; });
    return found == entries_.rend() ? nullptr : &*found;
}

const RequestLog::Entry* RequestLog::find(const std::string& id) const {
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    return found == entries_.end() ? nullptr : &*found;
}

void RequestLog::set_status(const std::string& id, int status) {
    Entry* entry = newest(id);
    if (entry == nullptr) return;
    entry->request.status = status;
    if (status >= 400) entry->request.state = State::Failed;
}

void RequestLog::end(const std::string& id, const std::string& error) {
    Entry* entry = newest(id);
    if (entry == nullptr || entry->request.state == State::Failed) return;
    PageRequest& request = entry->request;
    if (!error.empty() && error != "net::ERR_ABORTED") {
        request.state = State::Failed;
        request.failure = error;
    } else if (request.state == State::Open) {
        request.state = error.empty() || request.status > 0 ? State::Answered : State::Cancelled;
    }
}

void RequestLog::reopen(const std::string& id) {
    if (Entry* entry = newest(id); entry != nullptr && entry->request.state == State::Answered)
        entry->request.state = State::Open;
}

void RequestLog::leave_page(const std::string& next_id) {
    for (Entry& entry : entries_) {
        if (entry.id == next_id) continue;
        if (entry.request.state == State::Open)
            entry.request.state = entry.request.status > 0 ? State::Answered : State::Cancelled;
        entry.is_silent = entry.is_silent || !entry.is_of_input || entry.request.state != State::Failed;
    }
}

void RequestLog::dismiss_before(Clock::time_point time) {
    for (Entry& entry : entries_) {
        const PageRequest& request = entry.request;
        if (!entry.is_of_input && request.state == State::Open && request.began < time) entry.is_silent = true;
    }
}

std::vector<PageRequest> RequestLog::since(Clock::time_point time) const {
    std::vector<PageRequest> requests;
    for (const Entry& entry : entries_) {
        if (entry.request.began >= time) requests.push_back(entry.request);
    }
    return requests;
}

std::vector<PageRequest> RequestLog::open() const {
    std::vector<PageRequest> requests;
    for (const Entry& entry : entries_) {
        if (!entry.is_silent && entry.request.state == State::Open && Clock::now() < entry.request.began + longest_open)
            requests.push_back(entry.request);
    }
    return requests;
}

std::vector<PageRequest> RequestLog::take_failures() {
    std::vector<PageRequest> failures;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->request.state != State::Failed || std::exchange(entry->is_silent, true)) continue;
        const bool was_made_good = std::any_of(entry, entries_.end(), [&](const Entry& later) {
            return later.exact == entry->exact && later.request.state == State::Answered;
        });
        if (!was_made_good && !is_expected_refusal(*entry)) failures.push_back(entry->request);
    }
    return failures;
}

}  // namespace browser_agent
