// The actions that give files to a page, and take them from it.
#pragma once

#include <string>
#include <vector>

#include "agent/actions/action.h"
#include "agent/actions/input/uploading.h"

namespace browser_agent {

struct UploadFileAction {
    static constexpr std::string_view name = "upload_file";
    Place target;
    std::vector<std::string> paths;  // Of files or folders.

    struct Result {
        std::string target;
        std::vector<std::string> names;
        std::string replaced;  // The names of those that it held.
        UploadRoute route = UploadRoute::Chosen;

        [[nodiscard]] bool is_doubtful() const { return route == UploadRoute::DroppedOnPage; }
    };
    BoundFields fields() {
        return {BoundField("index", &target.index).as_required(), BoundField("path", &paths).as_one_or_more()};
    }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

struct ClearFilesAction {
    static constexpr std::string_view name = "clear_files";
    Place target;

    BoundFields fields() { return {{"index", &target.index}}; }
    void run(ActionScope& scope) const;
};

// Saves the picture, sound or film that an element shows, or the target of its link.
struct DownloadMediaAction {
    static constexpr std::string_view name = "download_media";
    Place target;

    BoundFields fields() { return {{"index", &target.index}}; }
    void run(ActionScope& scope) const;
};

}  // namespace browser_agent
