#include "vision/text_search.h"

#include <fmt/format.h>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t context_bytes = 50;

std::string_view suffix_of(std::string_view text, std::size_t bytes) {
    return text.substr(prefix_of(text, text.size() - std::min(bytes, text.size())).size());
}

}  // namespace

std::vector<TextMatch> find_matches(const std::shared_ptr<Tab>& tab, const std::string& text,
                                    const Progress& progress) {
    std::vector<TextMatch> matches;
    for_each_document(tab, progress, [&](const World& world) {
        reveal_closed_roots(world, progress);
        for (const Json& match : world.call("findText", {text}, progress)) {
            const std::string found = text_at(match, "found");
            const bool was_redacted =
                std::ssize(found) != integer_at(match, "bytes") || (contains(found, "{{") && !contains(text, "{{"));
            if (was_redacted) continue;
            const std::string snippet =
                fmt::format("{}{}{}", suffix_of(text_at(match, "before"), context_bytes), shorten(found, 100),
                            prefix_of(text_at(match, "after"), context_bytes));
            matches.push_back({{world, integer_at(match, "handle")},
                               integer_at(match, "position"),
                               flag_at(match, "isWhole"),
                               flag_at(match, "inView"),
                               join(split(snippet, " \t\r\n"), " ")});
        }
        return false;
    });
    return matches;
}

}  // namespace browser_agent
