#include "agent/dispatch/download_previews.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_previews = 3;
constexpr std::size_t preview_bytes = 1000;
constexpr Duration longest_wait = 3s;

std::string preview_of(const Document& document) {
    const auto parts = document.parts(2 * preview_bytes);
    const std::string whole = document.text_of(parts.front());
    const std::string_view text = trim(whole);
    if (text.empty()) return "";
    const std::string name = in_quotes(document.name());
    if (parts.size() == 1 && parts.front().picture == nullptr && text.size() <= preview_bytes + preview_bytes / 2)
        return fmt::format("All of {}: {}", name, in_quotes(text));
    const std::string outline = document.outline();
    // Half a line could end in half a number.
    const std::string_view start = prefix_of(text, preview_bytes);
    return fmt::format(
        "The start of {}{}: {}", name, outline.empty() ? "" : fmt::format(" ({})", outline),
        in_quotes(contains(start, "\n") ? start.substr(0, start.rfind('\n')) : shorten(text, preview_bytes)));
}

}  // namespace

void DownloadPreviews::add_to(std::vector<std::string>& notices, const std::stop_token& stop) {
    const auto saved = context_.downloads().saved;
    const std::size_t first = std::exchange(told_, saved.size());
    const Progress progress(longest_wait, stop);
    for (std::size_t at = first; at < std::min(saved.size(), first + most_previews); ++at) {
        try {
            if (std::string preview = preview_of(*files_.open(saved[at], progress)); !preview.empty())
                notices.push_back(std::move(preview));
        } catch (const Error&) {
            continue;  // read_file says why, to a model that wants the text.
        }
    }
}

}  // namespace browser_agent
