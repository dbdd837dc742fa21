#include "cli/report/media.h"

#include <string_view>

#include "agent/files/text_file.h"
#include "base/error.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr int video_index_version = 1;

// Enough to tell a file's format by. Empty if it cannot be read.
std::string first_bytes_of(const fs::path& path) {
    try {
        return bytes_of(path, {0, 64});
    } catch (const Error&) {
        return "";
    }
}

std::string_view picture_type(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    return bytes.starts_with("\x89PNG\r\n\x1A\n") ? "image/png" : "";
}

// An EBML header, whose DocType element says so.
bool is_webm(std::string_view bytes) {
    return bytes.starts_with("\x1A\x45\xDF\xA3") && contains(bytes, "\x42\x82\x84webm");
}

class Album {
public:
    explicit Album(fs::path folder) : folder_(std::move(folder)) {}

    // As a data URL, or empty.
    std::string take(const std::string& name) {
        const fs::path path = folder_ / name;
        const auto size = plain_file_size(path);
        if (!size) return "";
        const std::string_view type = picture_type(first_bytes_of(path));
        if (type.empty() || *size > room_) {
            ++(type.empty() ? damaged_ : over_limit_);
            return "";
        }
        room_ -= *size;
        return fmt::format("data:{};base64,{}", type, to_base64(read_file(path)));
    }

    void add_notices(std::vector<std::string>& notices) const {
        if (damaged_ > 0) notices.push_back(fmt::format("Screenshots that are damaged are left out: {}.", damaged_));
        if (over_limit_ == 0) return;
        notices.push_back(fmt::format("Screenshots past the limit of {} MiB for all of them are left out: {}.",
                                      most_media_bytes >> 20, over_limit_));
    }

private:
    fs::path folder_;
    std::uintmax_t room_ = most_media_bytes;
    int damaged_ = 0;
    int over_limit_ = 0;
};

std::string text_of_event(const PastRun& run, std::string_view type, std::string_view key) {
    for (const Json& event : run.events) {
        if (text_at(event, "type") == type) return text_at(event, key);
    }
    return "";
}

// In the folder, where it lay relative to the folder if both have moved, or where it was written.
std::optional<fs::path> find_video(const fs::path& written, const PastRun& run) {
    const fs::path relative = written.lexically_relative(text_of_event(run, "run_start", "runDir"));
    for (const fs::path& candidate : {run.folder / written.filename(), run.folder / relative, written}) {
        std::error_code absent;
        fs::path path = fs::canonical(candidate, absent);
        if (!absent && plain_file_size(path) && is_webm(first_bytes_of(path))) return path;
    }
    return std::nullopt;
}

Json chapters_in(const Json& index) {
    Json chapters = Json::array();
    if (number_at(index, "version") > video_index_version) return chapters;
    for (const Json& entry : list_at(index, "steps")) {
        if (const double seconds = number_at(entry, "seconds", -1); seconds >= 0)
            chapters.push_back({{"step", integer_at(entry, "step")}, {"seconds", seconds}});
    }
    return chapters;
}

}  // namespace

void add_pictures(Json& story, PastRun& run) {
    Album album(run.folder);
    story["finalPicture"] = album.take("final.png");
    for (Json& step : story["steps"]) {
        const int number = integer_at(step, "number");
        step["picture"] = album.take(fmt::format("step-{:03}.jpg", number));
        for (Json& action : step["actions"])
            action["picture"] =
                number == 0 ? album.take(fmt::format("action-{:03}.jpg", integer_at(action, "number"))) : "";
    }
    album.add_notices(run.notices);
}

void add_video(Json& story, PastRun& run, const Log& log) {
    story["video"] = nullptr;
    const Json index = json_in(run.folder / "video.json");
    const fs::path written = text_at(index, "path", text_of_event(run, "run_end", "videoPath"));
    if (written.empty()) return;
    const std::string name = in_quotes(shorten(written.filename().string(), 200));
    const auto path = find_video(written, run);
    if (!path) {
        run.notices.push_back(fmt::format(
            "The video {} is missing, or is no WebM. Copy it into the run's folder to have it in the report.", name));
    } else if (plain_file_size(*path) > most_media_bytes) {
        run.notices.push_back(fmt::format("The video {} is larger than the limit of {} MiB, and is left out.", name,
                                          most_media_bytes >> 20));
    } else {
        log.info("The report includes the video {}", path->string());
        story["video"] = {{"base64", to_base64(read_file(*path))}, {"chapters", chapters_in(index)}};
    }
}

}  // namespace browser_agent
