#include "agent/flow/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "agent/flow/flow_step.h"
#include "agent/flow/pattern.h"
#include "base/text.h"

namespace browser_agent {
namespace {

using TroubleKind = Trouble::Kind;

// An autosave follows its step by this much at most. A later write is the page's own.
constexpr Duration aftermath = 5s;

constexpr std::array kind_names{"alert", "failed", "pending", "busy", "invalid", "offered"};

std::string line_of(const PageRequest& request, const std::string& place) {
    return fmt::format("{} {}", request.kind == PageRequest::Kind::SocketMessage ? "WebSocket" : request.method, place);
}

// A form that is refused is mostly shown again, and one that is taken redirects.
std::string write_line(const PageRequest& request, const std::string& place) {
    return fmt::format("{} {}xx", line_of(request, place), request.status / 100);
}

}  // namespace

std::string Trouble::fact() const {
    return fmt::format("{}{}{}", kind_names.at(static_cast<std::size_t>(kind)), text.empty() ? "" : ": ", text);
}

std::string Trouble::pattern(const Templater& templater) const {
    const std::size_t address = text.find(' ') + 1;
    if (kind == TroubleKind::Failed || kind == TroubleKind::Pending)
        return Trouble{kind, text.substr(0, address) + templater.place_pattern(text.substr(address), false)}.fact();
    return Trouble{kind, kind == TroubleKind::Offered ? text : templater.loose_pattern(text)}.fact();
}

std::string Trouble::clause() const {
    const std::string words = shorten(text, 200);
    switch (kind) {
        case TroubleKind::Alert: return fmt::format("the page said {}.", in_quotes(words));
        case TroubleKind::Failed: return fmt::format("the request {} failed.", words);
        case TroubleKind::Pending: return fmt::format("{} has not been answered. --wait allows more time.", words);
        case TroubleKind::Busy: return "the page is still busy. --wait allows more time.";
        case TroubleKind::Invalid: return fmt::format("the page marks {} as invalid.", in_quotes(words));
        case TroubleKind::Offered:
            return fmt::format("the page offers a choice for {}, which it did not in the recorded run.", words);
    }
    return "";
}

void Evidence::update(const std::vector<PageRequest>& newer) {
    for (const PageRequest& request : newer) {
        const auto known = std::ranges::find_if(
            requests, [&](const PageRequest& each) { return each.began == request.began && each.url == request.url; });
        if (known == requests.end()) {
            requests.push_back(request);
        } else {
            *known = request;
        }
    }
}

std::vector<std::string> Evidence::writes(const std::string& home) const {
    std::vector<std::string> found;
    for (const PageRequest& request : requests) {
        const bool is_taken = request.may_write() && request.state == PageRequest::State::Answered;
        if (is_taken) found.push_back(write_line(request, place_of(request.url, home)));
    }
    return found;
}

std::vector<std::string> Evidence::write_patterns(const std::string& home, const Templater& templater) const {
    std::vector<std::string> patterns;
    for (const PageRequest& request : requests) {
        if (!request.is_accepted_write() || request.began > ended + aftermath) continue;
        std::string pattern = write_line(request, templater.place_pattern(place_of(request.url, home), false));
        if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(std::move(pattern));
    }
    return patterns;
}

bool Evidence::has_lost_any(const std::vector<std::string>& patterns, const std::string& home) const {
    return writes(home).empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
               const auto last = std::find_if(requests.rbegin(), requests.rend(), [&](const PageRequest& request) {
                   return fits(pattern.substr(0, pattern.rfind(' ')), line_of(request, place_of(request.url, home)),
                               {});
               });
               return last != requests.rend() && last->state != PageRequest::State::Answered;
           });
}

std::vector<Trouble> Evidence::troubles(const std::string& home) const {
    std::vector<Trouble> found;
    for (const PageMessage& message : messages) {
        if (message.is_alert) found.push_back({TroubleKind::Alert, message.text()});
    }
    for (auto request = requests.begin(); request != requests.end(); ++request) {
        const bool was_made_good = std::any_of(request, requests.end(), [&](const PageRequest& later) {
            return later.state == PageRequest::State::Answered && later.url == request->url &&
                   later.method == request->method;
        });
        // A page's own status is among a step's expectations.
        if (request->kind == PageRequest::Kind::Data && request->state == PageRequest::State::Failed && !was_made_good)
            found.push_back({TroubleKind::Failed, line_of(*request, place_of(request->url, home))});
    }
    for (const PageRequest& request : open)
        found.push_back({TroubleKind::Pending, line_of(request, place_of(request.url, home))});
    found.insert(found.end(), in_view.begin(), in_view.end());
    return found;
}

std::string Evidence::answer() const {
    const auto last =
        std::find_if(messages.rbegin(), messages.rend(), [](auto& each) { return has_letter(each.text()); });
    return last == messages.rend() ? first_new_line : last->text();
}

bool Evidence::has_answer(const std::string& pattern) const {
    const auto is_it = [&](const std::string& text) { return fits(pattern, text, {}); };
    return std::ranges::any_of(lines, is_it) || std::ranges::any_of(messages, is_it, &PageMessage::text);
}

bool may_send_form(const std::vector<FlowStep>& steps, std::size_t at) {
    return has_writes(steps.at(at)) || std::ranges::none_of(std::span(steps).subspan(at + 1), &FlowStep::acts);
}

bool counts_at(const Trouble& trouble, const std::vector<FlowStep>& steps, std::size_t at) {
    if (trouble.kind == TroubleKind::Invalid) return may_send_form(steps, at);
    if (trouble.kind != TroubleKind::Offered) return true;
    return std::ranges::any_of(steps, has_writes) ? std::ranges::any_of(std::span(steps).subspan(at + 1), has_writes)
                                                  : !may_send_form(steps, at);
}

}  // namespace browser_agent
