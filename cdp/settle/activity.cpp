#include "cdp/settle/activity.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.h"

namespace browser_agent {
namespace {

// For what changes how a page looks, and not what it says: pictures, fonts and the load event behind them.
constexpr Duration decoration_timeout = 500ms;
// Between two events that normally follow each other at once, where the second may never come.
constexpr Duration handover_timeout = 300ms;
// A body that the page does not read never finishes. One of unknown length is more likely still being written.
constexpr Duration sized_body_timeout = 100ms;
constexpr Duration streamed_body_timeout = 1s;
// Word of a request can come this much later than the answer to the input that started it.
constexpr Duration report_delay = 50ms;
constexpr std::size_t most_remembered_requests = 2000;
constexpr int most_pages_in_a_row = 20;  // As many as the browser allows redirects.

std::optional<Duration> timeout_for(std::string_view type) {
    for (const std::string_view content : {"Document", "XHR", "Fetch", "Script", "Stylesheet"}) {
        if (type == content) return settle_limit;
    }
    if (type == "Image" || type == "Font") return decoration_timeout;
    return std::nullopt;
}

// Polls differ only in their counters and timestamps.
std::string kind_of(std::string url) {
    std::erase_if(url, [](unsigned char c) { return std::isdigit(c) != 0; });
    return url;
}

bool has_known_length(const Json& response) {
    for (const auto& [name, value] : member(response, "headers").items()) {
        if (ascii_lower(name) == "content-length") return true;
    }
    return false;
}

}  // namespace

void Activity::apply(const BrowserEvent& event) {
    if (event.method == "Network.requestWillBeSent") {
        request_started(event.params);
    } else if (event.method == "Network.responseReceived" || event.method == "Network.dataReceived") {
        request_progressed(event);
    } else if (event.method == "Network.loadingFinished" || event.method == "Network.loadingFailed") {
        request_ended(event.params);
    } else if (event.method == "Browser.downloadWillBegin") {
        if (text_at(event.params, "frameId") != main_frame_id_) return;
        if (navigating_since_) status_ = 0;  // The request's end is still to come, and has nothing more to announce.
        finish("after " + main_frame_id_);
    } else if (event.method.starts_with("Page.")) {
        apply_page_event(event);
    }
}

void Activity::begin_input() {
    input_ends_ = Clock::time_point::max();
    pages_in_a_row_ = 0;
    if (std::exchange(is_acting_, true)) return;
    repeats_.clear();
    in_flight_before_.clear();
    for (const auto& [id, kind] : in_flight_) in_flight_before_.insert(kind);
}

void Activity::end_input() {
    input_ends_ = std::min(input_ends_, Clock::now() + report_delay);
}

void Activity::end_action() {
    is_acting_ = false;
    input_ends_ = {};
    awaited_.clear();
}

void Activity::expect_navigation() {
    expect("start " + main_frame_id_, handover_timeout);
}

Loading Activity::loading() const {
    return {.is_navigating = navigating_since_.has_value(),
            .has_unseen_page = is_acting_ || navigating_since_,
            .has_requests = !in_flight_.empty(),
            .status = status_,
            .failure = failure_,
            .navigation_limit = navigation_limit_};
}

bool Activity::keeps_navigating() const {
    return pages_in_a_row_ > most_pages_in_a_row;
}

Clock::time_point Activity::busy_until() const {
    Clock::time_point until = navigating_since_ ? *navigating_since_ + navigation_limit_ : Clock::time_point();
    for (const auto& [work, deadline] : awaited_) until = std::max(until, deadline);
    return until;
}

void Activity::apply_page_event(const BrowserEvent& event) {
    const Json& params = event.params;
    const std::string frame = text_at(params, "frameId", text_at(member(params, "frame"), "id"));
    const bool is_main = frame == main_frame_id_;
    if (event.method == "Page.frameNavigated" && is_main) {
        // A new page is waited for even if nobody asked for it, and nothing is known of what it does by itself.
        awaited_.clear();
        in_flight_.clear();
        in_flight_before_.clear();
        unprovoked_.clear();
        repeats_.clear();
        navigating_since_.reset();
        pages_in_a_row_ = Clock::now() < committed_at_ + settle_limit ? pages_in_a_row_ + 1 : 1;
        committed_at_ = Clock::now();
        is_acting_ = true;
        input_ends_ = {};
        expect("parse " + frame, settle_limit);
    } else if (!is_acting_) {
        return;
    } else if (event.method == "Page.frameRequestedNavigation" || event.method == "Page.frameStartedNavigating") {
        if (text_at(params, "disposition", "currentTab") == "currentTab") expect("start " + frame, handover_timeout);
    } else if (event.method == "Page.frameNavigated") {
        finish("start " + frame);
        expect("load " + frame, decoration_timeout);
    } else if (event.method == "Page.domContentEventFired" && awaited_.contains("parse " + main_frame_id_) &&
               event.session == main_session_) {
        finish("parse " + main_frame_id_);
        expect("load " + main_frame_id_, decoration_timeout);
    } else if (event.method == "Page.navigatedWithinDocument") {
        finish("start " + frame);
    } else if (event.method == "Page.frameStoppedLoading" || event.method == "Page.frameDetached") {
        for (const char* work : {"start ", "parse ", "load "}) finish(work + frame);
    }
}

void Activity::request_started(const Json& params) {
    const std::string id = text_at(params, "requestId");
    const std::string type = text_at(params, "type");
    const std::string url = shorten(text_at(member(params, "request"), "url"), 500);
    const std::string frame = text_at(params, "frameId");
    if (type == "Document") finish("start " + frame);
    if (type == "Document" && frame == main_frame_id_) {
        navigation_request_ = id;
        navigating_since_ = navigating_since_.value_or(Clock::now());
        status_ = 0;
        failure_.clear();
        ++changes_;
        return;
    }
    const auto timeout = timeout_for(type);
    // A worker's script has no loader, and its end is reported to the worker alone.
    if (!timeout || text_at(params, "loaderId").empty() || in_flight_.contains(id)) return;
    if (in_flight_.size() > most_remembered_requests) in_flight_.clear();
    const std::string& kind = in_flight_[id] = kind_of(url);
    if (!is_background_request(url, kind)) expect(id, *timeout);
}

bool Activity::is_background_request(const std::string& url, const std::string& kind) {
    if (unprovoked_.size() > most_remembered_requests) unprovoked_.clear();
    if (!is_acting_) {
        ++unprovoked_[kind];
        return true;
    }
    if (in_flight_before_.contains(kind)) return true;
    if (Clock::now() < input_ends_) return false;
    const auto seen = unprovoked_.find(kind);
    return (seen != unprovoked_.end() && seen->second > 1) || ++repeats_[url] > 2;
}

void Activity::request_progressed(const BrowserEvent& event) {
    const std::string id = text_at(event.params, "requestId");
    const Json& response = member(event.params, "response");
    if (id == navigation_request_ && response.is_object()) status_ = integer_at(response, "status");
    if (response.is_object() && text_at(response, "mimeType") == "text/event-stream") {
        finish(id);
    } else if (response.is_object() && text_at(event.params, "type") == "Fetch" && awaited_.contains(id)) {
        awaited_[id] = Clock::now() + (has_known_length(response) ? sized_body_timeout : streamed_body_timeout);
    } else if (const auto work = awaited_.find(id); work != awaited_.end()) {
        work->second = std::max(work->second, Clock::now() + sized_body_timeout);
    }
}

void Activity::request_ended(const Json& params) {
    const std::string id = text_at(params, "requestId");
    in_flight_.erase(id);
    finish(id);
    if (id != navigation_request_ || !params.contains("errorText") || !navigating_since_) return;
    navigating_since_.reset();
    failure_ = text_at(params, "errorText");
    // An answer with content that is not shown becomes a download. Otherwise an error page follows, or nothing does.
    const bool is_download = status_ == 200 && failure_ == "net::ERR_ABORTED";
    expect("after " + main_frame_id_, is_download ? settle_limit : handover_timeout);
}

void Activity::expect(const std::string& work, Duration timeout) {
    awaited_[work] = Clock::now() + timeout;
    ++changes_;
}

void Activity::finish(const std::string& work) {
    changes_ += static_cast<int>(awaited_.erase(work));
}

}  // namespace browser_agent
