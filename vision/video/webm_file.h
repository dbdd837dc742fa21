// A WebM file with one VP8 track, which plays at every moment of its writing.
//
// libwebm's muxer would do, but Debian 12 ships only its parser's headers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/os/descriptor.h"
#include "base/os/files.h"
#include "base/progress.h"
#include "base/size.h"

namespace browser_agent {

struct EncodedFrame {
    std::string_view bytes;
    Duration position;
    Duration length;
    bool is_key = false;
};

// Every member throws FileSystem. The file then ends with its last whole frame, or is removed if it has none.
class WebmFile {
public:
    // A frame states its position in 16 bits, counted from the last key frame.
    static constexpr Duration longest_between_keys = 32s;

    // Never replaces a file.
    WebmFile(fs::path path, Size size);

    // The first frame is a key frame, and positions rise.
    void add(const EncodedFrame& frame);
    // Adds the index that lets a player seek without reading all that comes before.
    void finish();

private:
    struct Cluster {
        std::uint64_t offset = 0;
        Duration position;
    };

    void append(std::string_view bytes);
    void overwrite(std::uint64_t offset, std::string_view bytes) const;
    // Gives the element at the offset, which was begun with an unknown size, all that has been written since.
    void close_element(std::uint64_t offset) const;
    void require(bool succeeded) const;

    fs::path path_;
    Descriptor file_;
    std::uint64_t length_ = 0;
    std::uint64_t segment_offset_ = 0;
    std::uint64_t duration_offset_ = 0;
    std::optional<Cluster> cluster_;
    std::string cue_points_;
    bool has_frames_ = false;
};

}  // namespace browser_agent
