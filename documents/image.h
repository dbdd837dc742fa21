// Pictures of any common format, as JPEGs that every model takes.
#pragma once

#include <string>

#include "base/size.h"

namespace browser_agent::documents {

// Providers shrink what is larger, and 10-point print on A4 is still clear at this size.
inline constexpr int longest_picture_side = 1568;

// Upright, on white, and shrunk if need be.
Size convert_image(const std::string& path, const std::string& output);
// From packed RGB.
Size save_pixels(const char* pixels, Size size, int bytes_a_row, const std::string& output);

}  // namespace browser_agent::documents
