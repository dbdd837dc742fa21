#include "vision/models/local/hub.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sodium.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>

#include "base/error.h"
#include "base/json.h"
#include "base/os/files.h"
#include "vision/models/usage.h"

namespace browser_agent {
namespace {

constexpr Duration report_interval = 5s;

// A download in progress. Its lock makes a second process wait, and not write into the same file.
class PartialFile {
public:
    PartialFile(fs::path path, const Progress& progress)
        : path_(std::move(path)), file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0644)) {
        if (!file_.is_open()) throw cannot_write(path_);
        while (flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) progress.pause(200ms);
    }

    [[nodiscard]] std::int64_t size() const { return lseek(file_.number(), 0, SEEK_END); }

    void append(std::string_view bytes) const {
        if (!write_all(file_.number(), bytes)) throw cannot_write(path_);
    }
    void clear() const {
        if (ftruncate(file_.number(), 0) != 0) throw cannot_write(path_);
    }
    void move_to(const fs::path& target) const {
        if (fsync(file_.number()) != 0 || rename(path_.c_str(), target.c_str()) != 0) throw cannot_write(path_);
    }

    [[nodiscard]] std::string sha256(const Progress& progress) const {
        crypto_hash_sha256_state state;
        crypto_hash_sha256_init(&state);
        std::vector<unsigned char> block(std::size_t{1} << 20);
        lseek(file_.number(), 0, SEEK_SET);
        for (ssize_t count = 0; (count = read(file_.number(), block.data(), block.size())) > 0;) {
            crypto_hash_sha256_update(&state, block.data(), count);
            progress.check();
        }
        std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
        crypto_hash_sha256_final(&state, digest.data());
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    fs::path path_;
    Descriptor file_;
};

}  // namespace

HubRepository::HubRepository(std::string name, const Environment& environment)
    : name_(std::move(name)),
      hub_url_(environment.get("HF_ENDPOINT").value_or("https://huggingface.co")),
      http_(environment) {
    if (hub_url_.ends_with('/')) hub_url_.pop_back();
}

std::vector<HubFile> HubRepository::list(const Progress& progress) {
    const auto url = fmt::format("{}/api/models/{}/tree/main?recursive=true", hub_url_, name_);
    const HttpResponse response = http_.send({.url = url, .timeout = 30s}, progress);
    if (!response.ok()) fail(response);
    std::vector<HubFile> files;
    for (const Json& entry : parse_json(response.body).value_or(Json())) {
        if (text_at(entry, "type") != "file") continue;
        files.push_back({text_at(entry, "path"), count_at(entry, "size"), text_at(member(entry, "lfs"), "oid")});
    }
    return files;
}

void HubRepository::download(const HubFile& file, const fs::path& target, const Log& log, const Progress& progress) {
    make_directories(target.parent_path());
    const PartialFile partial(target.string() + ".part", progress);
    if (fs::exists(target)) return;  // Another process was quicker.
    const auto damaged = [&] {
        partial.clear();
        return Error(Code::ModelUnavailable, "{} of {} arrived damaged. Run the command again.", file.path, name_);
    };
    auto reported = Clock::now();
    HttpRequest request{.url = fmt::format("{}/{}/resolve/main/{}", hub_url_, name_, file.path)};
    request.receive = [&](std::string_view bytes) {
        partial.append(bytes);
        if (partial.size() > file.bytes) throw damaged();
        if (elapsed_since(reported) < report_interval) return;
        reported = Clock::now();
        log.info("  {}: {}% of {}", file.path, partial.size() * 100 / file.bytes, size_in_words(file.bytes));
    };
    bool may_start_over = true;
    while (partial.size() < file.bytes) {
        request.resume_from = partial.size();
        const HttpResponse response = http_.send(request, progress);
        if (partial.size() > request.resume_from) continue;
        // A hub that ignores the range answers 200, and libcurl takes none of that body.
        if (request.resume_from == 0 || response.status != 200 || !std::exchange(may_start_over, false)) fail(response);
        partial.clear();
    }
    if (partial.size() != file.bytes || (!file.sha256.empty() && partial.sha256(progress) != file.sha256)) {
        throw damaged();
    }
    partial.move_to(target);
    log.info("  {}: done", file.path);
}

void HubRepository::fail(const HttpResponse& response) const {
    const bool refused = response.status / 100 == 4;
    throw Error(
        Code::ModelUnavailable,
        "Cannot download {} from {} ({}). {}, name a file that you have (--model local//path/to/model.gguf), or "
        "set an API key such as OPENAI_API_KEY.",
        name_, http_origin(hub_url_).value_or("HF_ENDPOINT"),
        refused || response.failure_reason.empty() ? fmt::format("HTTP {}", response.status) : response.failure_reason,
        refused ? "Name a public repository that this network allows" : "Check the network and try again");
}

std::string size_in_words(std::int64_t bytes) {
    const double megabytes = static_cast<double>(bytes) / 1e6;
    return megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes) : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace browser_agent
