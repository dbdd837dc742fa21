// The functions of libjpeg-turbo, libpng and libvpx that we use.
#pragma once

#include <png.h>
#include <turbojpeg.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#include "base/lazy_library.h"

namespace browser_agent {

// NOLINTBEGIN(readability-identifier-naming): the libraries chose these names
LAZY_FUNCTION(turbojpeg, tjBufSizeYUV2);
LAZY_FUNCTION(turbojpeg, tjCompress2);
LAZY_FUNCTION(turbojpeg, tjDecompress2);
LAZY_FUNCTION(turbojpeg, tjDecompressHeader3);
LAZY_FUNCTION(turbojpeg, tjDestroy);
LAZY_FUNCTION(turbojpeg, tjEncodeYUV3);
LAZY_FUNCTION(turbojpeg, tjFree);
LAZY_FUNCTION(turbojpeg, tjInitCompress);
LAZY_FUNCTION(turbojpeg, tjInitDecompress);
LAZY_FUNCTION(turbojpeg, tjPlaneSizeYUV);
LAZY_FUNCTION(turbojpeg, tjPlaneWidth);

LAZY_FUNCTION(png, png_image_begin_read_from_memory);
LAZY_FUNCTION(png, png_image_finish_read);
LAZY_FUNCTION(png, png_image_write_to_memory);

LAZY_FUNCTION(vpx, vpx_codec_control_);
LAZY_FUNCTION(vpx, vpx_codec_destroy);
LAZY_FUNCTION(vpx, vpx_codec_enc_config_default);
LAZY_FUNCTION(vpx, vpx_codec_enc_init_ver);
LAZY_FUNCTION(vpx, vpx_codec_encode);
LAZY_FUNCTION(vpx, vpx_codec_err_to_string);
LAZY_FUNCTION(vpx, vpx_codec_get_cx_data);
LAZY_FUNCTION(vpx, vpx_codec_vp8_cx);
LAZY_FUNCTION(vpx, vpx_img_wrap);
// NOLINTEND(readability-identifier-naming)

}  // namespace browser_agent
