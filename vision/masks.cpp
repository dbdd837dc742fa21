#include "vision/masks.h"

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "vision/placement.h"

namespace browser_agent {
namespace {

constexpr Colour mask_colour{60, 60, 60};
// Glyphs lean and blur past their boxes.
constexpr int margin = 3;

// As JavaScript counts.
std::size_t utf16_length(std::string_view text) {
    std::size_t length = 0;
    for (const auto character : characters(text)) length += character.size() == 4 ? 2 : 1;
    return length;
}

// Each part of a secret as [piece, from, to]. The secrets stay here, and never go to a page's process.
Json secret_spans(const std::vector<std::string>& pieces, const Redactor& redactor) {
    const auto found = redactor.find(join(pieces, "\n"));
    Json spans = Json::array();
    std::size_t start = 0;
    for (std::size_t number = 0; number < pieces.size(); start += pieces[number++].size() + 1) {
        const std::string_view piece = pieces[number];
        for (const auto& [begin, end] : found) {
            if (end <= start || begin >= start + piece.size()) continue;
            spans.push_back({number, utf16_length(piece.substr(0, std::max(begin, start) - start)),
                             utf16_length(piece.substr(0, end - start))});
        }
    }
    return spans;
}

void add_masks(const World& world, const Redactor& redactor, Masks& masks, const Progress& progress) {
    const Placement placement(world, progress);
    const Size view = world.tab()->viewport();
    survey(world, placement.transform().to_frame(ViewRect{0, 0, 1.0 * view.width, 1.0 * view.height}), progress);
    const auto pieces = world.call_unfiltered("drawnPieces", {}, progress).get<std::vector<std::string>>();
    const Json found = world.call("masksFor", {secret_spans(pieces, redactor)}, progress);
    for (const Json& box : member(found, "boxes")) masks.push_back(placement.transform().to_view(frame_rect(box)));
    for (const Json& owner : member(found, "frames")) {
        try {
            const auto frame = Element{world, integer_at(owner, "handle")}.content_frame(progress);
            if (!frame || frame->failed) throw Error(Code::PageChanged, "The frame cannot be read.");
            add_masks(page_world(world.tab(), *frame, progress), redactor, masks, progress);
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            masks.push_back(placement.transform().to_view(frame_rect(owner)));
        }
    }
}

}  // namespace

TextFilter page_text_filter(const Redactor& redactor) {
    if (redactor.empty()) return nullptr;
    return [&redactor](std::span<std::string*> pieces) { redactor.redact_across(pieces); };
}

bool shows_private_value(const Observation& observation) {
    return std::ranges::any_of(observation.in_view, [](const Line& line) {
        return flag_at(line.states, "filled") && !flag_at(line.states, "password");
    });
}

std::optional<Masks> find_masks(const std::shared_ptr<Tab>& tab, const Redactor& redactor, const Progress& progress) {
    try {
        tab->require_answering();
        Masks masks;
        add_masks(page_world(tab, tab->main_frame(), progress), redactor, masks, progress);
        return masks;
    } catch (const Error& error) {
        if (error.ends_run()) throw;
        return std::nullopt;
    }
}

void paint_masks(Bitmap& bitmap, const Masks& masks) {
    const auto pixel = [](double position) { return static_cast<int>(std::lround(std::clamp(position, -1e4, 1e4))); };
    for (const ViewRect& mask : masks) {
        const int left = pixel(mask.left) - margin;
        const int top = pixel(mask.top) - margin;
        bitmap.fill(left, top, {pixel(mask.right) + margin - left, pixel(mask.bottom) + margin - top}, mask_colour);
    }
}

}  // namespace browser_agent
