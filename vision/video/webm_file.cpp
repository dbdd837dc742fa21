#include "vision/video/webm_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <tuple>
#include <utility>

namespace browser_agent {
namespace {

// From RFC 8794 (EBML) and RFC 9559 (Matroska).
enum class Id : std::uint32_t {
    Ebml = 0x1A45DFA3,
    DocType = 0x4282,
    DocTypeVersion = 0x4287,
    DocTypeReadVersion = 0x4285,
    Void = 0xEC,
    Segment = 0x18538067,
    SeekHead = 0x114D9B74,
    Seek = 0x4DBB,
    SeekId = 0x53AB,
    SeekPosition = 0x53AC,
    Info = 0x1549A966,
    TimestampScale = 0x2AD7B1,
    MuxingApp = 0x4D80,
    WritingApp = 0x5741,
    SegmentDuration = 0x4489,
    Tracks = 0x1654AE6B,
    TrackEntry = 0xAE,
    TrackNumber = 0xD7,
    TrackUid = 0x73C5,
    TrackType = 0x83,
    FlagLacing = 0x9C,
    CodecId = 0x86,
    Video = 0xE0,
    PixelWidth = 0xB0,
    PixelHeight = 0xBA,
    Colour = 0x55B0,
    MatrixCoefficients = 0x55B1,
    Range = 0x55B9,
    TransferCharacteristics = 0x55BA,
    Primaries = 0x55BB,
    Cluster = 0x1F43B675,
    Timestamp = 0xE7,
    SimpleBlock = 0xA3,
    Cues = 0x1C53BB6B,
    CuePoint = 0xBB,
    CueTime = 0xB3,
    CueTrackPositions = 0xB7,
    CueTrack = 0xF7,
    CueClusterPosition = 0xF1,
};

constexpr int track = 1;
constexpr std::uint64_t unknown_size = (std::uint64_t{1} << 56) - 1;
// Of a segment or a cluster.
constexpr int id_bytes = 4;
constexpr int header_bytes = id_bytes + 8;

std::string big_endian(std::uint64_t value, int bytes) {
    std::string digits;
    for (int shift = (bytes - 1) * 8; shift >= 0; shift -= 8) digits += static_cast<char>(value >> shift);
    return digits;
}

std::string shortest(std::uint64_t value) {
    return big_endian(value, std::max(1, (71 - std::countl_zero(value)) / 8));
}

std::string bytes_of(Id id) {
    return shortest(static_cast<std::uint32_t>(id));
}

// The first bit that is set tells the length.
std::string size_field(std::uint64_t size, int bytes) {
    return big_endian(size | std::uint64_t{1} << (7 * bytes), bytes);
}

std::string element(Id id, const std::string& content) {
    return bytes_of(id) + size_field(content.size(), content.size() < 127 ? 1 : 4) + content;
}

std::string element(Id id, std::uint64_t number) {
    return element(id, shortest(number));
}

std::string open_element(Id id) {
    return bytes_of(id) + size_field(unknown_size, 8);
}

std::string duration_element(Duration duration) {
    return element(Id::SegmentDuration,
                   big_endian(std::bit_cast<std::uint64_t>(static_cast<double>(duration.count())), 8));
}

// Always of the same length.
std::string seek_head(std::uint64_t cues_offset) {
    return element(Id::SeekHead, element(Id::Seek, element(Id::SeekId, bytes_of(Id::Cues)) +
                                                       element(Id::SeekPosition, big_endian(cues_offset, 8))));
}

std::string tracks_element(Size size) {
    // BT.601's matrix in the broadcast range, over the transfer and the primaries of sRGB.
    const std::string colour = element(Id::MatrixCoefficients, 6) + element(Id::Range, 1) +
                               element(Id::TransferCharacteristics, 13) + element(Id::Primaries, 1);
    const std::string video =
        element(Id::PixelWidth, size.width) + element(Id::PixelHeight, size.height) + element(Id::Colour, colour);
    constexpr int video_type = 1;
    return element(Id::Tracks,
                   element(Id::TrackEntry, element(Id::TrackNumber, track) + element(Id::TrackUid, track) +
                                               element(Id::TrackType, video_type) + element(Id::FlagLacing, 0) +
                                               element(Id::CodecId, "V_VP8") + element(Id::Video, video)));
}

}  // namespace

WebmFile::WebmFile(fs::path path, Size size)
    : path_(std::move(path)), file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)) {
    require(file_.is_open());
    append(element(Id::Ebml,
                   element(Id::DocType, "webm") + element(Id::DocTypeVersion, 4) + element(Id::DocTypeReadVersion, 2)));
    segment_offset_ = length_;
    const std::string room_for_seek_head = element(Id::Void, std::string(seek_head(0).size() - 2, '\0'));
    constexpr int nanoseconds_a_tick = 1'000'000;
    const std::string duration = duration_element(1ms);
    append(open_element(Id::Segment) + room_for_seek_head +
           element(Id::Info, element(Id::TimestampScale, nanoseconds_a_tick) + element(Id::MuxingApp, "browser-agent") +
                                 element(Id::WritingApp, "browser-agent") + duration));
    duration_offset_ = length_ - duration.size();
    append(tracks_element(size));
}

void WebmFile::add(const EncodedFrame& frame) {
    std::string bytes;
    if (frame.is_key) {
        if (cluster_) close_element(cluster_->offset);
        cluster_ = Cluster{length_, frame.position};
        bytes = open_element(Id::Cluster) + element(Id::Timestamp, frame.position.count());
        const std::string place =
            element(Id::CueTrack, track) + element(Id::CueClusterPosition, length_ - segment_offset_ - header_bytes);
        cue_points_ +=
            element(Id::CuePoint, element(Id::CueTime, frame.position.count()) + element(Id::CueTrackPositions, place));
    }
    std::string block = size_field(track, 1) + big_endian((frame.position - cluster_.value().position).count(), 2) +
                        (frame.is_key ? '\x80' : '\0');
    append(bytes + element(Id::SimpleBlock, block.append(frame.bytes)));
    has_frames_ = true;
    overwrite(duration_offset_, duration_element(frame.position + frame.length));
}

void WebmFile::finish() {
    if (!cluster_) return;
    close_element(cluster_->offset);
    const std::uint64_t content_offset = segment_offset_ + header_bytes;
    const std::uint64_t cues_offset = length_;
    append(element(Id::Cues, cue_points_));
    overwrite(content_offset, seek_head(cues_offset - content_offset));
    close_element(segment_offset_);
}

void WebmFile::append(std::string_view bytes) {
    if (!write_all(file_.number(), bytes)) {
        const int cause = errno;
        std::ignore = has_frames_ ? ftruncate(file_.number(), static_cast<off_t>(length_)) : unlink(path_.c_str());
        errno = cause;
        require(false);
    }
    length_ += bytes.size();
}

void WebmFile::overwrite(std::uint64_t offset, std::string_view bytes) const {
    require(pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes));
}

void WebmFile::close_element(std::uint64_t offset) const {
    overwrite(offset + id_bytes, size_field(length_ - offset - header_bytes, 8));
}

void WebmFile::require(bool succeeded) const {
    if (!succeeded) throw cannot_write(path_);
}

}  // namespace browser_agent
