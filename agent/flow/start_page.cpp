#include "agent/flow/start_page.h"

#include <algorithm>
#include <vector>

#include "agent/actions/handlers/navigation.h"
#include "agent/actions/handlers/pointer.h"
#include "agent/flow/pattern.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// As the words of a text, whichever way an address or a page joins them.
std::string spaced(std::string_view text) {
    return join(split(text, " -_+"), " ");
}

// What may say which thing a page is about: the path's end, its parts with digits, and the query's values.
std::vector<std::string> telling_parts(std::string_view url) {
    const std::string address = without_origin(url);
    const std::size_t path_end = std::min(address.find('?'), address.size());
    const std::vector<std::string> path = split(address.substr(0, path_end), "/#!");
    std::vector<std::string> parts;
    for (const std::string& segment : path) {
        if (has_digit(segment) || segment == path.back()) parts.push_back(segment.substr(0, segment.find('.')));
    }
    for (const std::string& pair : split(address.substr(path_end), "?&#"))
        parts.push_back(pair.substr(pair.find('=') + 1));
    return parts;
}

}  // namespace

StartTie tie_to_start(const FlowStep& step, std::string_view start_url, bool is_jobs_own, const Templater& templater) {
    const std::vector<std::string> parts = telling_parts(start_url);
    const auto has_part = [&](std::string_view text_template) {
        const std::string text = spaced(fixed_part_of(text_template, " | "));
        return std::ranges::any_of(parts, [&](const std::string& part) { return has_words(text, spaced(part)); });
    };
    const auto enters_part = [&](const Json& value) {
        const std::string text = plain_text(value);
        return has_part(text) && !templater.is_own(text);
    };
    for (const char* field : {"url", "text", "path", "args", "code"}) {
        if (!step.action.contains(field) || step.spec().targeting == Targeting::Pointer) continue;
        for (const Json& leaf : step.action.at(field).flatten()) {
            if (enters_part(leaf)) return StartTie::Evident;
        }
    }
    if (!is_jobs_own) return StartTie::None;
    // The model may have taken an address from a link, and a name from the page's title.
    const bool is_fixed_address = step.is<NavigateAction>() && variables_in(text_at(step.action, "url")).empty();
    const bool names_part = std::ranges::any_of(step.places, [&](const auto& place) {
        return has_part(place.second.name) || std::ranges::any_of(place.second.row, has_part);
    });
    return is_fixed_address || names_part ? StartTie::Possible : StartTie::None;
}

std::string without_origin(std::string_view url) {
    url.remove_prefix(written_origin(url).size());
    return (url.starts_with('/') ? "" : "/") + std::string(url);
}

}  // namespace browser_agent
