// Files that a context downloads: saved in one folder under their own names, never over one another.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cdp/context.h"
#include "cdp/protocol/connection.h"
#include "cdp/targets/notices.h"

namespace browser_agent {

enum class DownloadPlace : std::uint8_t { InOurFolder, InPersonsFolder, OnAnotherMachine };

// The browser names each file by its id, and so has no say in where it ends up.
class Downloads {
public:
    static constexpr std::size_t max_files = 1000;

    enum class Next : std::uint8_t { GoOn, Cancel };

    explicit Downloads(std::filesystem::path folder, DownloadPlace place = DownloadPlace::InOurFolder)
        : folder_(std::move(folder)), place_(place) {}

    // What to ask of the browser with Browser.setDownloadBehavior.
    [[nodiscard]] Json behavior() const;

    void begin(const std::string& id, const std::string& suggested_name);
    // Ignores downloads that did not begin here. Those into our folder are held to `max_files`, and together to half
    // of the disk's room, so that a page cannot leave a run without a place for its result.
    Next update(const Json& progress, Notices& notices);
    // For a file that we made for the page. Throws ResourceLimit or FileSystem.
    std::filesystem::path add(const std::string& suggested_name, std::string_view bytes);
    // Removes what the browser has begun to write and will not finish.
    void discard_unfinished() const;

    // Whether one that began at or after `start` is still running.
    [[nodiscard]] bool running_since(Clock::time_point start) const;
    [[nodiscard]] Clock::time_point last_began() const { return last_began_; }
    [[nodiscard]] DownloadRecord record() const;

private:
    struct Running {
        std::string name;
        Clock::time_point began;
        double bytes = 0;
    };

    // Why no more may be downloaded, or empty.
    [[nodiscard]] std::string limit_reached() const;
    void end(const std::string& id, const Running& download, const Json& progress, Notices& notices);
    void give_up(const std::string& id, const Running& download, std::string reason);
    void discard(const std::string& id) const;

    std::filesystem::path folder_;
    DownloadPlace place_;
    std::map<std::string, Running> running_;
    Clock::time_point last_began_;
    std::vector<std::filesystem::path> saved_;
    std::vector<UnfinishedDownload> failed_;
    double saved_bytes_ = 0;
};

}  // namespace browser_agent
