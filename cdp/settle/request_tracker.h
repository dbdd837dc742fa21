// Follows the requests of a tab's documents, and sorts them into the action's, the page's habits and analytics.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cdp/protocol/connection.h"
#include "cdp/settle/habits.h"
#include "cdp/settle/phase.h"
#include "cdp/settle/request_log.h"

namespace browser_agent {

// For what changes how a page looks, and not what it says: pictures, fonts and the load event behind them.
inline constexpr Duration decoration_timeout = 500ms;

class RequestTracker {
public:
    enum class Asker : std::uint8_t { Page, ForeignFrame, Navigation };

    // Takes the event that announces a request, or a step of its redirect.
    void started(const Json& params, Phase phase, Asker asker, const std::string& page_url);
    // Takes any later event of one.
    void apply(const BrowserEvent& event);
    // The page's script has asked for the bodies of these addresses. Nothing if that cannot be known.
    void note_readers(const std::optional<std::vector<std::string>>& urls);

    void begin_action();
    void end_action(Phase last);
    void leave_page(const std::string& next_id);
    // The requests of a frame that has gone may report no end.
    void leave_frame(const std::string& frame);

    [[nodiscard]] Clock::time_point busy_until() const;
    [[nodiscard]] int changes() const { return changes_; }
    [[nodiscard]] bool has_any() const;
    [[nodiscard]] bool is_listening() const;
    [[nodiscard]] RequestLog& log() { return log_; }

private:
    enum class Owner : std::uint8_t { Input, Page, Habit };
    struct Flight {
        Signature signature;
        std::string url;
        std::string frame;
        Owner owner = Owner::Page;
        Clock::time_point began;
        bool is_fetch = false;
        bool is_foreign_data = false;
        bool is_long_poll = false;
        bool is_stream = false;
        bool has_headers = false;
        std::optional<double> bytes_left;
        std::optional<Clock::time_point> unsized_since;  // The headers came then, and did not tell the body's length.
    };
    struct Ended {
        Flight flight;
        Clock::time_point at;
    };

    [[nodiscard]] Owner owner_of(Flight& flight, Phase phase);
    void answered(const std::string& id, Flight& flight, const Json& response);
    void data_came(const std::string& id, Flight& flight, double bytes);
    void ended(const std::string& id, const std::string& error);
    void await(const std::string& id, Clock::time_point until);
    void drop(const std::string& id);

    std::map<std::string, Flight> in_flight_;
    std::map<std::string, Clock::time_point> awaited_;
    std::deque<Ended> just_ended_;
    std::deque<std::string> opaque_;  // Ids: the headers that tell can come before the request is announced.
    Habits habits_;
    std::set<std::size_t> unprovoked_shapes_;
    std::set<std::size_t> failing_habits_;  // Shapes.
    std::map<std::size_t, int> repeats_;    // How often the same was asked during this action.
    Clock::time_point input_settled_;
    Clock::time_point last_poll_;
    RequestLog log_;
    int changes_ = 0;
};

}  // namespace browser_agent
