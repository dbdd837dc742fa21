#include "tests/vision/video/film.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <utility>

#include "base/os/subprocess.h"
#include "base/text.h"
#include "tests/support/program.h"

namespace browser_agent::testing {
namespace {

CommandResult tool(const std::string& words, const fs::path& file) {
    Command command{split(words, " "), Environment::of_this_process()};
    std::ranges::replace(command.arguments, std::string("FILE"), file.string());
    return run_command(command, "", std::size_t{1} << 30, Progress(2min));
}

fs::path video_file(const fs::path& runs) {
    return text_at(video_index(runs), "path", "absent.webm");
}

}  // namespace

bool is_red(Colour colour) {
    return colour.red > 180 && colour.green < 100 && colour.blue < 100;
}

bool is_green(Colour colour) {
    return colour.red < 60 && colour.green > 200 && colour.blue < 60;
}

bool is_dark(Colour colour) {
    return std::max({colour.red, colour.green, colour.blue}) < 90;
}

Colour Still::at(int x, int y) const {
    const auto* pixel = reinterpret_cast<const unsigned char*>(pixels.data());
    pixel += std::ptrdiff_t{3} * (y / 2 * (size.width / 2) + x / 2);
    return {pixel[0], pixel[1], pixel[2]};
}

int Still::count(const Hue& hue, const ViewRect& area) const {
    const int right = std::min(static_cast<int>(area.right), size.width - 1);
    const int bottom = std::min(static_cast<int>(area.bottom), size.height - 1);
    int found = 0;
    for (auto y = static_cast<int>(area.top); y < bottom; y += 2) {
        for (auto x = static_cast<int>(area.left); x < right; x += 2) found += hue(at(x, y)) ? 4 : 0;
    }
    return found;
}

Film::Film(const fs::path& file) {
    const CommandResult probed =
        tool("ffprobe -v error -of json -show_entries stream=width,height:format=duration:packet=pts_time FILE", file);
    const Json facts = parse_json(probed.output).value_or(nullptr);
    if (member(facts, "packets").empty()) return;
    size = {integer_at(facts.at("streams").at(0), "width"), integer_at(facts.at("streams").at(0), "height")};
    duration = parse_number(text_at(facts.at("format"), "duration")).value_or(0);

    // Left to itself, ffmpeg rounds times to a frame rate that it guesses, and complains when two then meet.
    const CommandResult decoded = tool(fmt::format("ffmpeg -v error -i FILE -s {}x{} -sws_flags area+accurate_rnd "
                                                   "-fps_mode passthrough -enc_time_base 1:1000 -f rawvideo "
                                                   "-pix_fmt rgb24 -",
                                                   size.width / 2, size.height / 2),
                                       file);
    complaints = probed.errors + decoded.errors;
    const std::size_t length = std::size_t{3} * (size.width / 2) * (size.height / 2);
    for (const Json& packet : facts.at("packets")) {
        if (decoded.output.size() < (frames.size() + 1) * length) break;
        frames.push_back({parse_number(text_at(packet, "pts_time")).value(), size,
                          decoded.output.substr(frames.size() * length, length)});
    }
    if (frames.size() < facts.at("packets").size()) complaints += "Frames are missing.";
}

const Still& Film::at(double seconds) const {
    return frames.at(std::ranges::upper_bound(frames, seconds, {}, &Still::seconds) - frames.begin() - 1);
}

int Film::most(const Hue& hue, const ViewRect& area) const {
    int found = 0;
    for (const Still& frame : frames) found = std::max(found, frame.count(hue, area));
    return found;
}

Json video_index(const fs::path& runs) {
    std::error_code absent;
    for (const auto& run : fs::directory_iterator(runs, absent)) {
        if (fs::exists(run.path() / "video.json")) return Json::parse(read_file(run.path() / "video.json"));
    }
    return nullptr;
}

Film film_so_far(const fs::path& runs) {
    return Film(video_file(runs));
}

bool film_comes_to(const fs::path& runs, const std::function<bool(const Film&)>& condition) {
    std::uintmax_t seen_bytes = 0;
    return eventually([&] {
        // Decoding without a pause would starve the encoder, whose priority is low.
        std::error_code absent;
        const auto bytes = fs::file_size(video_file(runs), absent);
        return !absent && std::exchange(seen_bytes, bytes) != bytes && condition(film_so_far(runs));
    });
}

}  // namespace browser_agent::testing
