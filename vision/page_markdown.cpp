#include "vision/page_markdown.h"

#include "base/error.h"
#include "base/text.h"
#include "vision/element.h"

namespace browser_agent {
namespace {

std::string document_markdown(const World& world, Links links, const Progress& progress) {
    reveal_closed_roots(world, progress);
    std::string text;
    for (const Json& piece : world.call("markdown", {links == Links::WithAddresses}, progress)) {
        if (piece.is_string()) {
            text += with_marks_drawn(piece.get_ref<const std::string&>());
            continue;
        }
        try {
            const auto frame = Element{world, piece.get<int>()}.content_frame(progress);
            if (frame && !frame->failed)
                text += document_markdown(page_world(world.tab(), *frame, progress), links, progress);
        } catch (const Error& error) {
            rethrow_if_fatal(error, progress);
            text += "(A frame here could not be read.)";
        }
    }
    return text;
}

}  // namespace

std::string page_markdown(const std::shared_ptr<Page>& tab, Links links, const Progress& progress) {
    return document_markdown(page_world(tab, tab->main_frame(), progress), links, progress);
}

std::string_view leading_lines(std::string_view text, std::size_t bytes) {
    const auto part = prefix_of(text, bytes);
    const auto line_end = part.rfind('\n');
    const bool can_cut = part.size() < text.size() && line_end != std::string_view::npos && line_end > bytes / 2;
    return can_cut ? part.substr(0, line_end + 1) : part;
}

}  // namespace browser_agent
