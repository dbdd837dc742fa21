#include "vision/capture/masks.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/json/strict_json.h"
#include "base/text.h"
#include "vision/page_script.h"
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

struct MaskSearch {
    const Redactor& redactor;
    bool watches = false;
    int frames = 0;
    Masks masks;
    std::vector<WatchedDocument> watched;
};

// Until a person's zoom for a new page has been made up for, the page is drawn larger or smaller than its boxes say.
void require_true_scale(const Json& size, Size viewport) {
    const auto fits = [&](std::string_view side, int length) {
        return std::abs(required_member<double>(size, side) - length) <= margin;
    };
    if (fits("width", viewport.width) && fits("height", viewport.height)) return;
    throw Error(Code::PageChanged, "The page does not have the size of the viewport.");
}

void add_masks(const World& world, MaskSearch& search, const Progress& progress) {
    const FrameTransform transform = Placement(world, progress).transform();
    const Size view = world.tab()->viewport();
    const FrameRect visible = transform.to_frame(ViewRect{0, 0, 1.0 * view.width, 1.0 * view.height});
    reveal_closed_roots(world, visible, progress);
    const Json drawn = world.call_unfiltered("beginMaskSearch", {page_box(visible)}, progress);
    const int number = required_member<int>(drawn, "search");
    if (world.frame().parent_id.empty()) require_true_scale(required_member<Json>(drawn, "size"), view);
    const Json spans = secret_spans(required_member<std::vector<std::string>>(drawn, "pieces"), search.redactor);
    const Json found = world.call(search.watches ? "watchMasks" : "masksFor", {number, spans}, progress);
    if (search.watches) search.watched.push_back({world, visible, number});

    for (const Json& box : required_member<std::vector<Json>>(found, "boxes"))
        search.masks.push_back(transform.to_view(frame_rect(box)));
    for (const Json& owner : required_member<std::vector<Json>>(found, "frames")) {
        try {
            if (++search.frames > most_frames_in_view) throw Error(Code::ResourceLimit, "There are too many frames.");
            const auto frame = Element{world, required_member<int>(owner, "handle")}.content_frame(progress);
            if (!frame || frame->failed) throw Error(Code::PageChanged, "The frame cannot be read.");
            // A watch has little time, and a frame that is frozen must leave some of it.
            const Progress for_frame = search.watches ? progress.within(progress.remaining() / 2) : progress;
            add_masks(page_world(world.tab(), *frame, for_frame), search, for_frame);
        } catch (const Error& error) {
            if (error.ends_run()) throw;
            search.masks.push_back(transform.to_view(frame_rect(owner)));
        }
    }
}

bool has_private_field(const World& world, int& frames, const Progress& progress) {
    reveal_likely_closed_roots(world, progress);
    const Json found = world.call("findPrivateField", {}, progress);
    if (required_member<bool>(found, "isFound")) return true;
    for (const int handle : required_member<std::vector<int>>(found, "frames")) {
        if (++frames > most_frames_in_view) return false;
        const Progress for_frame = progress.within(progress.remaining() / 2);
        try {
            const auto frame = Element{world, handle}.content_frame(for_frame);
            if (frame && !frame->failed &&
                has_private_field(page_world(world.tab(), *frame, for_frame), frames, for_frame))
                return true;
        } catch (const Error& error) {
            // A frame that cannot be read is mostly an advertisement, and no reason to paint over others.
            if (error.ends_run()) throw;
        }
    }
    return false;
}

// A frame that cannot be read counts as showing one.
bool shows_private_value_anywhere(const std::shared_ptr<Page>& tab, const Progress& progress) {
    std::size_t harmless = 0;
    for_each_document(tab, progress, [&](const World& world) {
        reveal_closed_roots(world, progress);
        if (world.call("showsPrivateValue", {}, progress) == false) ++harmless;
        return false;
    });
    return harmless != tab->frames().size();
}

MaskSearch searched(const std::shared_ptr<Page>& tab, MaskSearch search, const Progress& progress) {
    tab->require_answering();
    add_masks(page_world(tab, tab->main_frame(), progress), search, progress);
    return search;
}

}  // namespace

TextFilter page_text_filter(const Redactor& redactor) {
    if (redactor.empty()) return nullptr;
    return [&redactor](std::span<std::string*> pieces) { redactor.redact_across(pieces); };
}

std::optional<Masks> find_masks(const std::shared_ptr<Page>& tab, const Redactor& redactor, const Progress& progress) {
    try {
        return needs_masks(tab, redactor, progress) ? searched(tab, {redactor}, progress).masks : Masks();
    } catch (const Error& error) {
        if (error.ends_run()) throw;
        return std::nullopt;
    }
}

bool needs_masks(const std::shared_ptr<Page>& tab, const Redactor& redactor, const Progress& progress, Reach reach) {
    tab->require_answering();
    if (!redactor.empty()) return true;
    if (reach == Reach::WholePage) return shows_private_value_anywhere(tab, progress);
    int frames = 0;
    return has_private_field(page_world(tab, tab->main_frame(), progress), frames, progress);
}

MaskWatch::MaskWatch(const std::shared_ptr<Page>& tab, const Redactor& redactor, const Progress& progress)
    : redactor_(redactor) {
    MaskSearch search = searched(tab, {.redactor = redactor, .watches = true}, progress);
    masks_ = std::move(search.masks);
    documents_ = std::move(search.watched);
}

bool MaskWatch::end(const Progress& progress) const {
    bool have_held = true;
    // Inner documents first, so that those around them are watched for longer.
    for (const WatchedDocument& document : std::views::reverse(documents_)) {
        reveal_closed_roots(document.world, document.visible, progress);
        const Json texts = document.world.call_unfiltered("endMaskWatch", {document.search}, progress);
        have_held = have_held && texts.is_array() && std::ranges::all_of(texts, [&](const Json& text) {
                        return redactor_.find(text.get_ref<const std::string&>()).empty();
                    });
    }
    return have_held;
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
