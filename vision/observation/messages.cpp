#include "vision/observation/messages.h"

#include <algorithm>

#include "base/text.h"
#include "vision/observation/observation.h"
#include "vision/page_script.h"

namespace browser_agent {
namespace {

// An observation wraps and marks the same words in its own way.
std::string squashed(std::string text, bool keeps_digits) {
    const std::string_view dropped = keeps_digits ? " \t\n~|#" : " \t\n~|#0123456789";
    std::erase_if(text, [&](char c) { return dropped.find(c) != std::string_view::npos; });
    return text;
}

}  // namespace

std::string PageMessage::text() const {
    return join(pieces, " ");
}

bool PageMessage::is_in(const Observation& observation) const {
    std::string shown;
    for (const Line& line : observation.in_view) shown += line.text + text_at(line.states, "text");
    shown = squashed(std::move(shown), is_alert);
    return std::ranges::all_of(pieces,
                               [&](const std::string& piece) { return contains(shown, squashed(piece, is_alert)); });
}

void watch_messages(const std::shared_ptr<Page>& tab, const Progress& progress) {
    const World world = page_world(tab, tab->main_frame(), progress);
    world.open_channel();
    world.call("watchMessages", {}, progress);
}

std::vector<PageMessage> take_messages(Page& tab) {
    std::vector<PageMessage> messages;
    for (const Json& report : tab.take_reports()) {
        PageMessage message{.is_alert = flag_at(report, "isAlert"),
                            .was_there = flag_at(report, "wasThere"),
                            .is_told = flag_at(report, "isTold"),
                            .is_rewrite = flag_at(report, "isRewrite")};
        for (const Json& piece : member(report, "pieces")) {
            // Redaction may have moved a piece's words into the one before.
            const std::string words(trim(with_marks_drawn(piece.is_string() ? piece.get<std::string>() : "")));
            if (!words.empty()) message.pieces.push_back(words);
        }
        if (!message.pieces.empty()) messages.push_back(std::move(message));
    }
    return messages;
}

}  // namespace browser_agent
