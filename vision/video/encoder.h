// Turns bitmaps into VP8, with settings for text on still backgrounds and for little processor time.
#pragma once

#include <vpx/vpx_encoder.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "base/progress.h"
#include "vision/picture.h"
#include "vision/video/webm_file.h"

namespace browser_agent {

// Every member throws ResourceLimit if the codec fails.
class Encoder {
public:
    explicit Encoder(Size size);
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder();

    // The bytes last until the next call.
    [[nodiscard]] EncodedFrame encode(const Bitmap& bitmap, Duration position, Duration length);

private:
    void convert(const Bitmap& bitmap);
    // Whether much of the picture has changed since the last call.
    [[nodiscard]] bool is_new_scene();

    vpx_codec_ctx_t codec_{};
    vpx_image_t image_{};
    std::vector<std::uint8_t> planes_;
    std::vector<std::uint8_t> samples_;  // Of the last picture's planes.
    std::optional<Duration> last_key_;
};

}  // namespace browser_agent
