#include "vision/video/text_renderer.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr const char* wanted_families = "Inter,Noto Sans,Liberation Sans,sans-serif";
// How far the baseline lies below the middle of a line, in font sizes.
constexpr double baseline_drop = 0.34;

template <typename Type, typename Release>
std::unique_ptr<Type, Release> owned(Type* object, Release release) {
    return {object, release};
}

// Without one, pango would write warnings to stderr and draw boxes.
bool has_scalable_font() {
    const auto pattern = owned(FcPatternCreate(), FcPatternDestroy);
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    const auto fonts = owned(FcFontList(nullptr, pattern.get(), nullptr), FcFontSetDestroy);
    return fonts && fonts->nfont > 0;
}

}  // namespace

void RenderedText::draw(Bitmap& bitmap, int left, int top) const {
    const int width = size.width + 2 * margin;
    for (int at = 0; at < std::ssize(pixels); ++at) {
        const std::uint32_t pixel = pixels[at];
        const std::uint32_t alpha = pixel >> 24U;
        if (alpha == 0) continue;
        const auto channel = [&](unsigned shift) {
            return static_cast<std::uint8_t>((pixel >> shift & 0xFFU) * 255 / alpha);
        };
        bitmap.blend(left - margin + at % width, top - margin + at / width, {channel(16), channel(8), channel(0)},
                     alpha / 255.0);
    }
}

std::optional<TextRenderer> TextRenderer::of_system(double font_size, int line_height) {
    if (!has_scalable_font()) return std::nullopt;
    // Not the default map, which belongs to the thread that asks for it.
    const auto fonts = owned(pango_cairo_font_map_new(), g_object_unref);
    std::shared_ptr<PangoContext> context(pango_font_map_create_context(fonts.get()), g_object_unref);

    const auto font = owned(pango_font_description_new(), pango_font_description_free);
    pango_font_description_set_family(font.get(), wanted_families);
    pango_font_description_set_absolute_size(font.get(), font_size * PANGO_SCALE);
    pango_context_set_font_description(context.get(), font.get());

    // A video is not shown pixel for pixel, so smoothing that suits this machine's screen would leave coloured fringes.
    const auto options = owned(cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_SLIGHT);
    pango_cairo_context_set_font_options(context.get(), options.get());

    const auto baseline = static_cast<int>(std::lround(line_height / 2.0 + font_size * baseline_drop));
    return TextRenderer(std::move(context), line_height, baseline);
}

RenderedText TextRenderer::render(std::string_view text, int width, int most_lines) const {
    width = std::max(width, 1);
    // A line separator makes pango misjudge what fits.
    const std::string joined = replace_all(text, "\u2028", " ");
    const auto valid = owned(g_utf8_make_valid(joined.c_str(), std::ssize(joined)), g_free);
    const auto layout = owned(pango_layout_new(context_.get()), g_object_unref);
    // A negative height counts the lines of each paragraph, so there must be only one.
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_height(layout.get(), -most_lines);
    pango_layout_set_width(layout.get(), width * PANGO_SCALE);
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
    // A hyphen that is added where a line breaks would read as part of an address or a code.
    const auto attributes = owned(pango_attr_list_new(), pango_attr_list_unref);
    pango_attr_list_insert(attributes.get(), pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(layout.get(), attributes.get());
    pango_layout_set_text(layout.get(), valid.get(), -1);

    PangoRectangle box{};
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
    const int lines = pango_layout_get_line_count(layout.get());
    // A pile of vowel signs on one letter cannot be broken, and is cut off.
    RenderedText rendered{{std::min(box.width, width), lines * line_height_}, line_height_ / 4};
    const Size whole{rendered.size.width + 2 * rendered.margin, rendered.size.height + 2 * rendered.margin};
    rendered.pixels.resize(static_cast<std::size_t>(whole.width) * whole.height);

    const auto surface =
        owned(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(rendered.pixels.data()),
                                                  CAIRO_FORMAT_ARGB32, whole.width, whole.height, whole.width * 4),
              cairo_surface_destroy);
    const auto canvas = owned(cairo_create(surface.get()), cairo_destroy);
    cairo_set_source_rgb(canvas.get(), 1, 1, 1);
    // Line by line, so that a taller fallback font does not move them apart.
    const auto line = owned(pango_layout_get_iter(layout.get()), pango_layout_iter_free);
    for (int row = 0; row < lines; ++row, pango_layout_iter_next_line(line.get())) {
        PangoRectangle place{};
        pango_layout_iter_get_line_extents(line.get(), nullptr, &place);
        cairo_move_to(canvas.get(), rendered.margin + std::round(pango_units_to_double(place.x)) - box.x,
                      rendered.margin + row * line_height_ + baseline_);
        pango_cairo_show_layout_line(canvas.get(), pango_layout_iter_get_line_readonly(line.get()));
    }
    cairo_surface_flush(surface.get());
    return rendered;
}

}  // namespace browser_agent
