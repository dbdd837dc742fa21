#include "documents/image.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <algorithm>
#include <memory>

#include "documents/transcript.h"

namespace browser_agent::documents {
namespace {

constexpr double most_pixels = 150e6;
constexpr guint32 white = 0xFFFFFF;

using Pixels = std::unique_ptr<GdkPixbuf, decltype(&g_object_unref)>;

Pixels owned(GdkPixbuf* pixels) {
    if (pixels == nullptr) throw unreadable("is a damaged picture, or one of a format that this system cannot read");
    return {pixels, g_object_unref};
}

Size size_of(const Pixels& pixels) {
    return {gdk_pixbuf_get_width(pixels.get()), gdk_pixbuf_get_height(pixels.get())};
}

Size save(const Pixels& pixels, const std::string& output) {
    if (gdk_pixbuf_save(pixels.get(), output.c_str(), "jpeg", nullptr, "quality", "85", nullptr) == FALSE)
        throw unreadable("cannot be drawn, as the temporary folder takes no more");
    return size_of(pixels);
}

}  // namespace

Size convert_image(const std::string& path, const std::string& output) {
    Size stored;
    gdk_pixbuf_get_file_info(path.c_str(), &stored.width, &stored.height);
    if (1.0 * stored.width * stored.height > most_pixels)
        throw Error(Code::ResourceLimit, "has more than {} million pixels.", most_pixels / 1e6);
    const int side = std::min(longest_picture_side, std::max({stored.width, stored.height, 1}));
    const Pixels loaded = owned(gdk_pixbuf_new_from_file_at_size(path.c_str(), side, side, nullptr));
    const Pixels upright = owned(gdk_pixbuf_apply_embedded_orientation(loaded.get()));
    const Size size = size_of(upright);
    return save(owned(gdk_pixbuf_composite_color_simple(upright.get(), size.width, size.height, GDK_INTERP_NEAREST, 255,
                                                        8, white, white)),
                output);
}

Size save_pixels(const char* pixels, Size size, int bytes_a_row, const std::string& output) {
    return save(owned(gdk_pixbuf_new_from_data(reinterpret_cast<const guchar*>(pixels), GDK_COLORSPACE_RGB, FALSE, 8,
                                               size.width, size.height, bytes_a_row, nullptr, nullptr)),
                output);
}

}  // namespace browser_agent::documents
