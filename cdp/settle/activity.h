// The loads and requests in a tab that an action started, told apart from those that were running anyway.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "cdp/page.h"
#include "cdp/protocol/connection.h"
#include "cdp/settle/request_tracker.h"
#include "cdp/settle/sockets.h"

namespace browser_agent {

// Each piece of work has a time after which it is no longer waited for, since many never report an end.
class Activity {
public:
    Activity(std::string main_frame_id, std::string main_session)
        : main_frame_id_(std::move(main_frame_id)), main_session_(std::move(main_session)) {}

    void apply(const BrowserEvent& event);

    // What starts during input is the action's. What starts after it is too, unless the page is known to do it by
    // itself. What starts between actions, the page does by itself.
    void begin_input();
    void end_input();
    void end_action();
    // For a navigation that we ask the browser for, of which the first event may come after the answer.
    void expect_navigation();

    // Whether so many pages have followed one another, without input, that the last is not worth waiting for.
    [[nodiscard]] bool keeps_navigating() const;

    // When the last piece of work will have been given up on; in the past if there is none.
    [[nodiscard]] Clock::time_point busy_until() const;
    // Rises whenever awaited work starts or ends.
    [[nodiscard]] int changes() const { return changes_ + requests_.changes(); }

    [[nodiscard]] Duration navigation_limit() const { return navigation_limit_; }
    void set_navigation_limit(Duration limit) { navigation_limit_ = limit; }
    // When the main frame's request for a new document went out, until it is answered.
    [[nodiscard]] std::optional<Clock::time_point> navigating_since() const { return navigating_since_; }
    [[nodiscard]] Clock::time_point committed_at() const { return committed_at_; }
    [[nodiscard]] Loading loading() const;
    [[nodiscard]] Traffic traffic();
    // See RequestLog.
    void dismiss_before(Clock::time_point time);
    [[nodiscard]] RequestTracker& requests() { return requests_; }
    [[nodiscard]] const Sockets& sockets() const { return sockets_; }

private:
    [[nodiscard]] Phase phase() const;
    void apply_page_event(const BrowserEvent& event);
    void begin_page(const Json& navigated);
    void request_started(const BrowserEvent& event);
    void follow_document(const BrowserEvent& event);
    void expect(const std::string& work, Duration timeout);
    void finish(const std::string& work);

    std::string main_frame_id_;
    std::string main_session_;
    bool is_acting_ = true;
    std::optional<Clock::time_point> input_ends_;  // Nothing if this page has had no input in this action.
    std::map<std::string, Clock::time_point> awaited_;
    int changes_ = 0;

    RequestTracker requests_;
    Sockets sockets_;

    std::string page_url_;
    std::string document_request_;
    DocumentState document_ = DocumentState::Whole;

    Duration navigation_limit_ = usual_navigation_limit;
    std::string navigation_request_;
    std::optional<Clock::time_point> navigating_since_;
    Clock::time_point committed_at_;
    int pages_in_a_row_ = 0;
    int status_ = 0;
    std::string failure_;
};

}  // namespace browser_agent
