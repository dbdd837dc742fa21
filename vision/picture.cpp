#include "vision/picture.h"

#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "base/error.h"

namespace browser_agent {
namespace {

static_assert(sizeof(Colour) == 3, "the codecs read and write packed RGB");

using JpegCodec = std::unique_ptr<void, decltype(&tjDestroy)>;

void require(bool succeeded) {
    if (!succeeded) throw Error(Code::BrowserUnavailable, "The browser sent a damaged screenshot.");
}

png_image png_header(Size size) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size.width;
    image.height = size.height;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    return image;
}

}  // namespace

Bitmap Bitmap::decode(const Picture& picture) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(picture.bytes.data());
    if (picture.format == PictureFormat::Png) {
        png_image image = png_header({});
        require(png_image_begin_read_from_memory(&image, bytes, picture.bytes.size()) != 0);
        image.format = PNG_FORMAT_RGB;
        Bitmap bitmap({static_cast<int>(image.width), static_cast<int>(image.height)});
        require(png_image_finish_read(&image, nullptr, bitmap.pixels_.data(), 0, nullptr) != 0);
        return bitmap;
    }
    const JpegCodec codec(tjInitDecompress(), tjDestroy);
    Size size;
    int sampling = 0;
    int space = 0;
    const auto length = picture.bytes.size();
    require(tjDecompressHeader3(codec.get(), bytes, length, &size.width, &size.height, &sampling, &space) == 0);
    Bitmap bitmap(size);
    auto* pixels = reinterpret_cast<unsigned char*>(bitmap.pixels_.data());
    require(tjDecompress2(codec.get(), bytes, length, pixels, size.width, 0, size.height, TJPF_RGB, 0) == 0);
    return bitmap;
}

Picture Bitmap::encode(PictureFormat format) const {
    Picture picture{format, size_, {}};
    if (format == PictureFormat::Png) {
        png_image image = png_header(size_);
        png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
        // Uninitialised, so that only the part which the encoder fills becomes resident.
        const auto buffer = std::make_unique_for_overwrite<char[]>(length);
        require(png_image_write_to_memory(&image, buffer.get(), &length, 0, pixels_.data(), 0, nullptr) != 0);
        picture.bytes.assign(buffer.get(), length);
        return picture;
    }
    const JpegCodec codec(tjInitCompress(), tjDestroy);
    unsigned char* buffer = nullptr;
    unsigned long length = 0;
    const int status = tjCompress2(codec.get(), reinterpret_cast<const unsigned char*>(pixels_.data()), size_.width, 0,
                                   size_.height, TJPF_RGB, &buffer, &length, TJSAMP_420, jpeg_quality, 0);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> owned(buffer, tjFree);
    require(status == 0);
    picture.bytes.assign(reinterpret_cast<const char*>(buffer), length);
    return picture;
}

void Bitmap::fill(int left, int top, Size size, Colour colour) {
    const int right = std::min(left + size.width, size_.width);
    const int bottom = std::min(top + size.height, size_.height);
    for (int y = std::max(top, 0); y < bottom; ++y) {
        for (int x = std::max(left, 0); x < right; ++x) pixels_[offset(x, y)] = colour;
    }
}

void Bitmap::blend(int x, int y, Colour colour, double opacity) {
    if (opacity <= 0 || x < 0 || y < 0 || x >= size_.width || y >= size_.height) return;
    const int share = static_cast<int>(opacity * 256);
    const auto mix = [share](int old, int added) {
        return static_cast<std::uint8_t>((old * (256 - share) + added * share) / 256);
    };
    Colour& pixel = pixels_[offset(x, y)];
    pixel = {mix(pixel.red, colour.red), mix(pixel.green, colour.green), mix(pixel.blue, colour.blue)};
}

// Each new pixel is the mean of those it covers, which keeps small text legible.
Bitmap Bitmap::resized(Size size) const {
    const auto covered = [](int position, int from, int to) {
        const int first = position * from / to;
        return std::pair(first, std::max(first + 1, ((position + 1) * from + to / 2) / to));
    };
    Bitmap result(size);
    for (int y = 0; y < size.height; ++y) {
        const auto [top, bottom] = covered(y, size_.height, size.height);
        for (int x = 0; x < size.width; ++x) {
            const auto [left, right] = covered(x, size_.width, size.width);
            int red = 0;
            int green = 0;
            int blue = 0;
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) {
                    const Colour source = at(column, row);
                    red += source.red;
                    green += source.green;
                    blue += source.blue;
                }
            }
            const auto mean = [count = (bottom - top) * (right - left)](int sum) {
                return static_cast<std::uint8_t>(sum / count);
            };
            result.pixels_[result.offset(x, y)] = {mean(red), mean(green), mean(blue)};
        }
    }
    return result;
}

}  // namespace browser_agent
