#include "cdp/settle/request_tracker.h"

#include <algorithm>

#include "base/net/url.h"
#include "base/text.h"
#include "cdp/settle/analytics.h"

namespace browser_agent {
namespace {

using Kind = PageRequest::Kind;

// A body that the page does not read is never reported as finished. This is how long its reader is waited for.
constexpr Duration reader_timeout = 100ms;
// The same where readers cannot be seen, and the body's length is unknown too.
constexpr Duration unsized_body_timeout = 1s;
// A request that begins this soon after the end of another follows from it.
constexpr Duration sequel_delay = 100ms;
// Autosaves and long debounces begin after their action has returned.
constexpr Duration aftermath = 5s;
constexpr Duration shortest_long_poll = 1s;
constexpr Duration longest_poll_gap = 15s;
constexpr int most_repeats = 2;
constexpr std::size_t most_remembered = 2000;
constexpr std::size_t most_recent = 32;
constexpr std::size_t longest_url = 16'384;

std::optional<Kind> kind_of(std::string_view type) {
    if (type == "Document") return Kind::Document;
    if (type == "XHR" || type == "Fetch") return Kind::Data;
    if (type == "Script" || type == "Stylesheet") return Kind::Code;
    return std::nullopt;
}

// A cut could leave half of a secret, which no filter would know.
std::string kept_address(const std::string& url) {
    if (url.size() <= longest_url) return url;
    const auto parsed = Url::parse(url);
    return parsed ? parsed->origin() + '/' : "";
}

PageRequest request_from(const Json& sent, Kind kind, const std::string& page_url) {
    const std::string url = kept_address(text_at(sent, "url"));
    return {.kind = kind,
            .method = text_at(sent, "method"),
            .url = url,
            .began = Clock::now(),
            .is_same_origin = Url::parse(url) == Url::parse(page_url)};
}

template <typename Item>
void remember(std::deque<Item>& recent, Item item) {
    if (recent.size() == most_recent) recent.pop_front();
    recent.push_back(std::move(item));
}

}  // namespace

void RequestTracker::started(const Json& params, Phase phase, Asker asker, const std::string& page_url) {
    const std::string id = text_at(params, "requestId");
    const std::string type = text_at(params, "type");
    const Json& sent = member(params, "request");
    const std::string url = text_at(sent, "url");
    const auto kind = kind_of(type);
    if (asker == Asker::Navigation) {
        if (const Json& redirect = member(params, "redirectResponse"); redirect.is_object()) {
            log_.set_status(id, integer_at(redirect, "status"));
            log_.end(id);
        }
        // How it goes shows in the page that it leads to.
        log_.add({.request = request_from(sent, Kind::Document, page_url), .id = id, .is_silent = true});
        return;
    }
    // A worker's script has no loader, and its end is reported to the worker alone.
    if (text_at(params, "loaderId").empty() || in_flight_.contains(id)) return;
    if (!kind && type != "Image" && type != "Font" && type != "EventSource") return;
    if (in_flight_.size() > most_remembered) in_flight_.clear();

    const bool is_foreign = kind && is_other_site(url, page_url);
    Flight flight{.signature = Signature::of(sent),
                  .url = kept_address(url),
                  .frame = text_at(params, "frameId"),
                  .began = Clock::now(),
                  .is_fetch = type == "Fetch",
                  .is_foreign_data = is_foreign && kind == Kind::Data && asker == Asker::Page,
                  .is_stream = type == "EventSource"};
    const bool is_polled = habits_.includes(flight.signature);
    flight.owner = owner_of(flight, phase);
    in_flight_[id] = flight;
    if (flight.owner == Owner::Habit || flight.is_stream) return;
    if (flight.is_foreign_data && std::ranges::count(opaque_, id) > 0) return;

    // In a frame of another site, such as a payment form, that site's requests are the frame's own.
    const std::string home = asker == Asker::ForeignFrame ? text_at(params, "documentURL") : page_url;
    const bool is_analytics = kind && is_other_site(url, home) && looks_like_analytics(params, home);
    if (phase != Phase::Idle) await(id, flight.began + (kind && !is_analytics ? settle_limit : decoration_timeout));

    const bool is_of_input = flight.owner == Owner::Input;
    const bool is_incidental = (is_foreign && kind != Kind::Data) || (asker == Asker::ForeignFrame && !is_of_input);
    if (!kind || is_analytics || is_incidental || !is_web_scheme(scheme_of(url))) return;
    RequestLog::Entry entry{.request = request_from(sent, *kind, page_url),
                            .id = id,
                            .exact = flight.signature.exact,
                            .is_of_input = is_of_input,
                            .is_silent = is_polled && failing_habits_.contains(flight.signature.shape)};
    entry.request.is_also_polled = is_polled;
    log_.add(std::move(entry));
}

RequestTracker::Owner RequestTracker::owner_of(Flight& flight, Phase phase) {
    const Signature& signature = flight.signature;
    const auto now = flight.began;
    bool follows_input = false;
    for (const auto& [earlier, ended_at] : just_ended_) {
        if (now > ended_at + sequel_delay) continue;
        const bool was_held = earlier.is_long_poll || ended_at > earlier.began + shortest_long_poll;
        const bool is_alike = earlier.owner == Owner::Input ? earlier.signature.exact == signature.exact
                                                            : earlier.signature.shape == signature.shape;
        // A page may also load its slow data part by part.
        const bool is_paging = phase == Phase::Loading && earlier.signature.exact != signature.exact;
        flight.is_long_poll =
            flight.is_long_poll || (was_held && is_alike && !is_paging && earlier.owner != Owner::Input);
        follows_input = follows_input || (earlier.owner == Owner::Input && !is_alike);
    }
    if (unprovoked_shapes_.size() > most_remembered) unprovoked_shapes_.clear();
    if (repeats_.size() > most_remembered) repeats_.clear();
    const bool is_due = habits_.is_due(signature, now);
    bool is_habit = flight.is_long_poll;
    if (phase == Phase::Idle) {
        const bool is_new = !unprovoked_shapes_.contains(signature.shape);
        is_habit =
            is_habit || habits_.includes(signature) || !(is_new || follows_input || now < input_settled_ + aftermath);
    } else if (phase == Phase::Input) {
        const auto is_earlier_round = [&](const auto& entry) {
            const Flight& other = entry.second;
            return other.owner == Owner::Habit && !other.has_headers && other.signature.shape == signature.shape;
        };
        is_habit = is_habit || (is_due && std::ranges::any_of(in_flight_, is_earlier_round));
    } else {
        is_habit = is_habit || (is_due && !follows_input) || ++repeats_[signature.exact] > most_repeats;
    }
    if (is_habit || is_due || phase == Phase::Idle) habits_.note(signature, now);
    if (is_habit) last_poll_ = now;
    const bool is_of_input = phase == Phase::Input || phase == Phase::AfterInput || follows_input;
    if (is_habit || !is_of_input) unprovoked_shapes_.insert(signature.shape);
    if (is_habit) return Owner::Habit;
    return is_of_input ? Owner::Input : Owner::Page;
}

void RequestTracker::apply(const BrowserEvent& event) {
    const std::string id = text_at(event.params, "requestId");
    const auto found = in_flight_.find(id);
    if (event.method == "Network.requestWillBeSentExtraInfo") {
        if (!is_opaque(member(event.params, "headers"))) return;
        if (found == in_flight_.end()) remember(opaque_, id);
        if (found != in_flight_.end() && found->second.is_foreign_data) drop(id);
    } else if (event.method == "Network.responseReceived") {
        const Json& response = member(event.params, "response");
        log_.set_status(id, integer_at(response, "status"));
        if (found != in_flight_.end()) answered(id, found->second, response);
    } else if (event.method == "Network.dataReceived" && found != in_flight_.end()) {
        data_came(id, found->second, number_at(event.params, "dataLength"));
    } else if (event.method == "Network.loadingFinished" || event.method == "Network.loadingFailed") {
        ended(id, event.method == "Network.loadingFailed" ? text_at(event.params, "errorText", "net::ERR_FAILED") : "");
    }
}

void RequestTracker::answered(const std::string& id, Flight& flight, const Json& response) {
    if (flight.owner != Owner::Input && integer_at(response, "status") >= 400)
        failing_habits_.insert(flight.signature.shape);
    flight.has_headers = true;
    flight.is_stream = text_at(response, "mimeType") == "text/event-stream";
    if (flight.is_stream) {
        changes_ += static_cast<int>(awaited_.erase(id));
        // One that answers input is text being written. Any other is a subscription.
        const RequestLog::Entry* entry = log_.find(id);
        if (entry != nullptr && !(entry->is_of_input && entry->request.may_write())) log_.end(id);
        return;
    }
    if (!flight.is_fetch) return;
    const Json& headers = member(response, "headers");
    if (header_in(headers, "content-encoding").empty())
        flight.bytes_left = parse_number(header_in(headers, "content-length"));
    const RequestLog::Entry* entry = log_.find(id);
    if (entry != nullptr && entry->request.method == "HEAD") flight.bytes_left = 0;
    if (!flight.bytes_left) {
        flight.unsized_since = Clock::now();
        flight.bytes_left = 0;
    }
    data_came(id, flight, 0);
}

void RequestTracker::data_came(const std::string& id, Flight& flight, double bytes) {
    if (!flight.bytes_left) return;
    *flight.bytes_left -= bytes;
    if (*flight.bytes_left > 0) return;
    flight.bytes_left.reset();
    log_.end(id);
    remember(just_ended_, {flight, Clock::now()});
    if (awaited_.contains(id)) await(id, Clock::now() + reader_timeout);
}

void RequestTracker::note_readers(const std::optional<std::vector<std::string>>& urls) {
    for (auto& [id, flight] : in_flight_) {
        if (!flight.unsized_since || !awaited_.contains(id)) continue;
        if (urls && std::ranges::count(*urls, flight.url) == 0) continue;
        await(id, *flight.unsized_since + (urls ? settle_limit : unsized_body_timeout));
        if (urls) log_.reopen(id);
        flight.unsized_since.reset();
    }
}

void RequestTracker::ended(const std::string& id, const std::string& error) {
    log_.end(id, error);
    changes_ += static_cast<int>(awaited_.erase(id));
    const auto flight = in_flight_.extract(id);
    if (!flight) return;
    if (failing_habits_.size() > most_remembered) failing_habits_.clear();
    if (flight.mapped().owner != Owner::Input && !error.empty())
        failing_habits_.insert(flight.mapped().signature.shape);
    remember(just_ended_, {std::move(flight.mapped()), Clock::now()});
}

void RequestTracker::await(const std::string& id, Clock::time_point until) {
    awaited_[id] = until;
    ++changes_;
}

void RequestTracker::drop(const std::string& id) {
    log_.remove(id);
    changes_ += static_cast<int>(awaited_.erase(id));
}

void RequestTracker::begin_action() {
    repeats_.clear();
    for (auto& [id, flight] : in_flight_) flight.is_long_poll = flight.is_long_poll || flight.owner != Owner::Input;
}

void RequestTracker::end_action(Phase last) {
    awaited_.clear();
    if (last == Phase::Input || last == Phase::AfterInput) input_settled_ = Clock::now();
}

void RequestTracker::leave_page(const std::string& next_id) {
    RequestTracker next;
    next.log_ = std::move(log_);
    next.log_.leave_page(next_id);
    next.changes_ = changes_;
    *this = std::move(next);
}

void RequestTracker::leave_frame(const std::string& frame) {
    std::vector<std::string> ids;
    for (const auto& [id, flight] : in_flight_) {
        if (flight.frame == frame) ids.push_back(id);
    }
    for (const std::string& id : ids) ended(id, "net::ERR_ABORTED");
}

Clock::time_point RequestTracker::busy_until() const {
    Clock::time_point until;
    for (const auto& [id, deadline] : awaited_) until = std::max(until, deadline);
    return until;
}

bool RequestTracker::has_any() const {
    return std::ranges::any_of(in_flight_, [](const auto& entry) { return !entry.second.is_stream; });
}

bool RequestTracker::is_listening() const {
    return Clock::now() < last_poll_ + longest_poll_gap ||
           std::ranges::any_of(in_flight_, [](const auto& entry) { return entry.second.is_stream; });
}

}  // namespace browser_agent
