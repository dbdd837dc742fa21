#include "agent/actions/uploads.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/json.h"
#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_files = 1000;

// With links and dots resolved, so that neither leads out of what was offered.
std::optional<fs::path> offered_path(const std::vector<std::string>& offered, const fs::path& path) {
    for (const fs::path entry : offered) {
        std::error_code error;
        const fs::path root = fs::canonical(entry, error);
        if (error) continue;
        for (const fs::path& candidate : {path, entry / path, entry.parent_path() / path, root.parent_path() / path}) {
            fs::path real = fs::canonical(candidate, error);
            if (error || !lies_in(real, root)) continue;
            if (fs::is_regular_file(real, error) || fs::is_directory(real, error)) return real;
        }
    }
    return std::nullopt;
}

// The browser reads a folder itself and follows its links, so one that is wrong cannot just be left out.
std::vector<fs::path> files_in(const fs::path& folder, const std::vector<std::string>& offered) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator inner(folder, error), end; !error && inner != end; inner.increment(error)) {
        std::error_code ignored;
        if (inner->is_directory(ignored) && !inner->is_symlink(ignored)) continue;
        if (!inner->is_regular_file(ignored) || !offered_path(offered, inner->path())) {
            throw Error(Code::NotPermitted, "The folder holds {}, which is not among the files offered for upload.",
                        in_quotes(inner->path().lexically_relative(folder).string()));
        }
        if (files.size() == most_files) throw Error(Code::InvalidAction, "The folder holds over {} files.", most_files);
        files.push_back(inner->path());
    }
    if (error) throw Error(Code::NotPermitted, "The folder cannot be read whole: {}.", error.message());
    if (files.empty()) throw Error(Code::InvalidAction, "The folder {} holds no files.", in_quotes(folder.string()));
    std::ranges::sort(files);
    return files;
}

}  // namespace

Upload resolve_upload(const std::vector<std::string>& offered, const std::vector<std::string>& paths) {
    Upload upload;
    for (const std::string& path : paths) {
        const auto real = trim(path).empty() ? std::nullopt : offered_path(offered, path);
        if (!real) throw Error(Code::NotPermitted, "{} is not among the files offered for upload.", in_quotes(path));
        upload.named.push_back(*real);
        std::error_code unknown;
        for (const fs::path& file : fs::is_directory(*real, unknown) ? files_in(*real, offered) : std::vector{*real}) {
            upload.files.push_back(file);
            upload.bytes += fs::file_size(file, unknown);
        }
    }
    return upload;
}

}  // namespace browser_agent
