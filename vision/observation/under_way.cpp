#include "vision/observation/under_way.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_named = 3;
constexpr std::size_t longest_address = 100;

std::string words_for(const PageRequest& request) {
    std::string_view address = request.url;
    if (const auto host = address.find("://"); host != std::string_view::npos) address.remove_prefix(host + 3);
    if (request.is_same_origin) address.remove_prefix(std::min(address.find('/'), address.size()));
    const bool is_message = request.kind == PageRequest::Kind::SocketMessage;
    std::string words =
        fmt::format("{} {}", is_message ? "a WebSocket message to" : request.method, shorten(address, longest_address));
    if (!request.failure.empty()) return fmt::format("{} ({})", words, request.failure);
    return request.state == PageRequest::State::Open ? words : fmt::format("{} (HTTP {})", words, request.status);
}

}  // namespace

std::string request_list(const std::vector<PageRequest>& requests) {
    std::vector<std::string> named;
    for (const bool writes : {true, false}) {
        for (const PageRequest& request : requests) {
            std::string words = words_for(request);
            if (request.may_write() == writes && std::ranges::count(named, words) == 0)
                named.push_back(std::move(words));
        }
    }
    const std::size_t more = named.size() - std::min(named.size(), most_named);
    named.resize(named.size() - more);
    return join(named, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string failure_sentence(const std::vector<PageRequest>& failures) {
    return fmt::format("{} of the page failed: {}.", failures.size() == 1 ? "A request" : "Requests",
                       request_list(failures));
}

std::vector<std::string> sentences_for(const UnderWay& under_way) {
    std::vector<std::string> sentences;
    const Traffic& traffic = under_way.traffic;
    if (traffic.document == DocumentState::Loading)
        sentences.emplace_back("The document is incomplete: it is still loading.");
    if (traffic.document == DocumentState::CutOff)
        sentences.emplace_back("The document is incomplete: its load was cut off.");
    if (!traffic.open.empty()) sentences.push_back("Still pending: " + request_list(traffic.open));
    if (under_way.is_marked_busy) sentences.emplace_back("The page shows that it is busy.");
    if (under_way.is_being_drawn) sentences.emplace_back("The page is still drawing.");
    return sentences;
}

}  // namespace browser_agent
