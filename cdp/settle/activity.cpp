#include "cdp/settle/activity.h"

#include <algorithm>
#include <utility>

namespace browser_agent {
namespace {

// Between two events that normally follow each other at once, where the second may never come.
constexpr Duration handover_timeout = 300ms;
// Word of a request can come this much later than the answer to the input that started it.
constexpr Duration report_delay = 50ms;
constexpr int most_pages_in_a_row = 20;  // As many as the browser allows redirects.

}  // namespace

void Activity::apply(const BrowserEvent& event) {
    if (event.method == "Network.requestWillBeSent") {
        request_started(event);
    } else if (event.method.starts_with("Network.webSocket")) {
        changes_ += sockets_.apply(event, phase(), page_url_) ? 1 : 0;
    } else if (event.method.starts_with("Network.")) {
        requests_.apply(event);
        follow_document(event);
    } else if (event.method == "Browser.downloadWillBegin") {
        if (text_at(event.params, "frameId") != main_frame_id_) return;
        if (navigating_since_) status_ = 0;  // The request's end is still to come, and has nothing more to announce.
        finish("after " + main_frame_id_);
    } else if (event.method.starts_with("Page.")) {
        apply_page_event(event);
    }
}

Phase Activity::phase() const {
    if (!is_acting_) return Phase::Idle;
    if (!input_ends_) return Phase::Loading;
    return Clock::now() < *input_ends_ ? Phase::Input : Phase::AfterInput;
}

void Activity::begin_input() {
    input_ends_ = Clock::time_point::max();
    pages_in_a_row_ = 0;
    if (!std::exchange(is_acting_, true)) requests_.begin_action();
}

void Activity::end_input() {
    if (input_ends_) input_ends_ = std::min(*input_ends_, Clock::now() + report_delay);
}

void Activity::end_action() {
    requests_.end_action(phase());
    sockets_.end_action();
    is_acting_ = false;
    input_ends_.reset();
    awaited_.clear();
}

void Activity::expect_navigation() {
    expect("start " + main_frame_id_, handover_timeout);
}

Loading Activity::loading() const {
    return {.is_navigating = navigating_since_.has_value(),
            .has_unseen_page = is_acting_ || navigating_since_,
            .has_requests = requests_.has_any(),
            .status = status_,
            .failure = failure_,
            .navigation_limit = navigation_limit_};
}

Traffic Activity::traffic() {
    Traffic traffic{requests_.log().open(), document_, requests_.is_listening() || sockets_.is_any_open()};
    std::ranges::move(sockets_.unanswered(), std::back_inserter(traffic.open));
    return traffic;
}

void Activity::dismiss_before(Clock::time_point time) {
    requests_.log().dismiss_before(time);
    sockets_.dismiss_before(time);
}

bool Activity::keeps_navigating() const {
    return pages_in_a_row_ > most_pages_in_a_row;
}

Clock::time_point Activity::busy_until() const {
    Clock::time_point until = navigating_since_ ? *navigating_since_ + navigation_limit_ : Clock::time_point();
    for (const auto& [work, deadline] : awaited_) until = std::max(until, deadline);
    return std::max({until, requests_.busy_until(), sockets_.busy_until()});
}

void Activity::apply_page_event(const BrowserEvent& event) {
    const Json& params = event.params;
    const std::string frame = text_at(params, "frameId", text_at(member(params, "frame"), "id"));
    const bool is_main = frame == main_frame_id_;
    const bool is_parsed = (event.method == "Page.domContentEventFired" && event.session == main_session_) ||
                           (event.method == "Page.frameStoppedLoading" && is_main);
    if (is_parsed && document_ == DocumentState::Loading) document_ = DocumentState::Whole;
    // One that moves to another process goes on loading there.
    if (event.method == "Page.frameDetached" && text_at(params, "reason") != "swap") requests_.leave_frame(frame);
    if (event.method == "Page.frameNavigated" && is_main) {
        begin_page(params);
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

// A new page is waited for even if nobody asked for it, and nothing is known of what it does by itself.
void Activity::begin_page(const Json& navigated) {
    page_url_ = text_at(member(navigated, "frame"), "url");
    document_request_ = text_at(member(navigated, "frame"), "loaderId");
    document_ = text_at(navigated, "type") == "BackForwardCacheRestore" ? DocumentState::Whole : DocumentState::Loading;
    awaited_.clear();
    requests_.leave_page(document_request_);
    sockets_ = {};
    navigating_since_.reset();
    pages_in_a_row_ = Clock::now() < committed_at_ + settle_limit ? pages_in_a_row_ + 1 : 1;
    committed_at_ = Clock::now();
    is_acting_ = true;
    input_ends_.reset();
    expect("parse " + main_frame_id_, settle_limit);
}

void Activity::request_started(const BrowserEvent& event) {
    using enum RequestTracker::Asker;
    const Json& params = event.params;
    const bool is_document = text_at(params, "type") == "Document";
    const std::string frame = text_at(params, "frameId");
    if (is_document) finish("start " + frame);
    // A tab that was taken over had its page already.
    if (page_url_.empty() && frame == main_frame_id_ && !is_document) page_url_ = text_at(params, "documentURL");
    if (!is_document || frame != main_frame_id_) {
        requests_.started(params, phase(), event.session == main_session_ ? Page : ForeignFrame, page_url_);
        return;
    }
    requests_.started(params, phase(), Navigation, page_url_);
    navigation_request_ = text_at(params, "requestId");
    navigating_since_ = navigating_since_.value_or(Clock::now());
    status_ = 0;
    failure_.clear();
    ++changes_;
}

void Activity::follow_document(const BrowserEvent& event) {
    const Json& params = event.params;
    const std::string id = text_at(params, "requestId");
    if (id == navigation_request_ && event.method == "Network.responseReceived")
        status_ = integer_at(member(params, "response"), "status");
    if (event.method != "Network.loadingFailed") return;
    if (id == document_request_) document_ = DocumentState::CutOff;
    if (id != navigation_request_ || !navigating_since_) return;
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
