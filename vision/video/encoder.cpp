#include "vision/video/encoder.h"

#include <turbojpeg.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>

#include "base/error.h"

namespace browser_agent {
namespace {

// A player decodes from the last key frame to wherever it is asked to go.
constexpr Duration between_keys = 5s;
static_assert(between_keys < WebmFile::longest_between_keys);
// A new page gets a key frame too, or a tint of the old one would stay in its flat parts.
constexpr Duration between_scenes = 1s;
constexpr double changed_share_of_a_scene = 0.04;
constexpr int noticeable_change = 6;
constexpr std::size_t sample_stride = 61;
// Of 63. Fixed, since a rate control blurs each new page and then has no further frames to sharpen it in.
constexpr int quantizer = 8;
// Of 16. Negative, or the codec would choose by the time that frames take.
constexpr int speed = -12;
// Blocks that differ by less are copied without a search.
constexpr unsigned static_threshold = 100;

using Levels = std::array<std::uint8_t, 256>;

// JPEG uses all 256 levels, and video only those from 16 to `brightest`.
constexpr Levels video_levels(int brightest) {
    Levels levels{};
    for (int level = 0; level < 256; ++level)
        levels.at(level) = static_cast<std::uint8_t>(16 + (level * (brightest - 16) + 127) / 255);
    return levels;
}

void map_levels(std::span<std::uint8_t> plane, const Levels& levels) {
    for (std::uint8_t& level : plane) level = levels[level];
}

void require_ok(vpx_codec_err_t status) {
    if (status != VPX_CODEC_OK)
        throw Error(Code::ResourceLimit, "The video encoder failed: {}.", vpx_codec_err_to_string(status));
}

}  // namespace

Encoder::Encoder(Size size) : planes_(tjBufSizeYUV2(size.width, 1, size.height, TJSAMP_420)) {
    vpx_img_wrap(&image_, VPX_IMG_FMT_I420, size.width, size.height, 1, planes_.data());
    std::uint8_t* start = planes_.data();
    for (const int plane : {VPX_PLANE_Y, VPX_PLANE_U, VPX_PLANE_V}) {
        image_.planes[plane] = start;
        image_.stride[plane] = tjPlaneWidth(plane, size.width, TJSAMP_420);
        start += tjPlaneSizeYUV(plane, size.width, 0, size.height, TJSAMP_420);
    }

    vpx_codec_enc_cfg_t settings{};
    require_ok(vpx_codec_enc_config_default(vpx_codec_vp8_cx(), &settings, 0));
    settings.g_w = size.width;
    settings.g_h = size.height;
    settings.g_timebase = {1, 1000};
    settings.g_threads = 1;
    settings.g_lag_in_frames = 0;
    settings.rc_dropframe_thresh = 0;
    settings.rc_min_quantizer = settings.rc_max_quantizer = quantizer;
    settings.kf_mode = VPX_KF_DISABLED;
    require_ok(vpx_codec_enc_init(&codec_, vpx_codec_vp8_cx(), &settings, 0));
    vpx_codec_control_(&codec_, VP8E_SET_CPUUSED, speed);
    vpx_codec_control_(&codec_, VP8E_SET_STATIC_THRESHOLD, static_threshold);
}

Encoder::~Encoder() {
    vpx_codec_destroy(&codec_);
}

EncodedFrame Encoder::encode(const Bitmap& bitmap, Duration position, Duration length) {
    convert(bitmap);
    const Duration key_due_after = is_new_scene() ? between_scenes : between_keys;
    const bool needs_key = !last_key_ || position - *last_key_ >= key_due_after;
    require_ok(vpx_codec_encode(&codec_, &image_, position.count(), length.count(), needs_key ? VPX_EFLAG_FORCE_KF : 0,
                                VPX_DL_REALTIME));
    // With no lag and no dropping, each picture gives one packet.
    vpx_codec_iter_t packets = nullptr;
    const vpx_codec_cx_pkt_t* packet = vpx_codec_get_cx_data(&codec_, &packets);
    require_ok(packet != nullptr && packet->kind == VPX_CODEC_CX_FRAME_PKT ? VPX_CODEC_OK : VPX_CODEC_ERROR);
    const auto& frame = packet->data.frame;
    const bool is_key = (frame.flags & VPX_FRAME_IS_KEY) != 0;
    if (is_key) last_key_ = position;
    return {{static_cast<const char*>(frame.buf), frame.sz}, position, length, is_key};
}

bool Encoder::is_new_scene() {
    samples_.resize(planes_.size() / sample_stride);
    int changed = 0;
    for (std::size_t sample = 0; sample < samples_.size(); ++sample) {
        const std::uint8_t level = planes_[sample * sample_stride];
        if (std::abs(level - std::exchange(samples_[sample], level)) >= noticeable_change) ++changed;
    }
    return changed > changed_share_of_a_scene * static_cast<double>(samples_.size());
}

void Encoder::convert(const Bitmap& bitmap) {
    const std::unique_ptr<void, decltype(&tjDestroy)> converter(tjInitCompress(), tjDestroy);
    const int status =
        tjEncodeYUV3(converter.get(), reinterpret_cast<const unsigned char*>(bitmap.pixels().data()),
                     bitmap.size().width, 0, bitmap.size().height, TJPF_RGB, planes_.data(), 1, TJSAMP_420, 0);
    require_ok(status == 0 ? VPX_CODEC_OK : VPX_CODEC_MEM_ERROR);

    static constexpr Levels luma = video_levels(235);
    static constexpr Levels chroma = video_levels(240);
    const auto luma_size = static_cast<std::size_t>(image_.planes[VPX_PLANE_U] - planes_.data());
    map_levels(std::span(planes_).first(luma_size), luma);
    map_levels(std::span(planes_).subspan(luma_size), chroma);
}

}  // namespace browser_agent
