#include "cli/report/thumbnails.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <thread>

#include "agent/batch/parallel.h"
#include "base/text.h"
#include "vision/picture.h"

namespace browser_agent {
namespace {

constexpr std::uint32_t longest_side = 8192;
constexpr unsigned most_threads = 8;

// A small file can claim a size that would take all memory.
bool has_sane_size(std::string_view png) {
    constexpr std::size_t width_at = 16;
    constexpr std::size_t height_at = 20;
    const auto side_at = [&](std::size_t offset) {
        std::uint32_t side = 0;
        for (const char byte : png.substr(offset, 4)) side = side << 8 | static_cast<unsigned char>(byte);
        return side;
    };
    return png.size() >= height_at + 4 && side_at(width_at) <= longest_side && side_at(height_at) <= longest_side;
}

std::string thumbnail_of(const fs::path& file, int width) {
    try {
        const Picture picture{PictureFormat::Png, {}, read_file(file)};
        if (!has_sane_size(picture.bytes)) return "";
        Bitmap bitmap = Bitmap::decode(picture);
        if (const Size size = bitmap.size(); size.width > width)
            bitmap = bitmap.resized({width, std::max(1, size.height * width / size.width)});
        return "data:image/jpeg;base64," + to_base64(bitmap.encode(PictureFormat::Jpeg).bytes);
    } catch (const Error&) {
        return "";
    }
}

}  // namespace

std::vector<std::string> thumbnails_of(const std::vector<fs::path>& files, int width) {
    std::vector<std::string> thumbnails(files.size());
    std::atomic<std::size_t> next = 0;
    const auto threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, most_threads));
    repeat_in_parallel(threads, {}, [&](int, const std::stop_token&) {
        const std::size_t index = next++;
        if (index < files.size()) thumbnails[index] = thumbnail_of(files[index], width);
        return index < files.size();
    });
    return thumbnails;
}

}  // namespace browser_agent
