#include "agent/actions/uploads.h"

#include <algorithm>

#include "base/error.h"
#include "base/json.h"
#include "base/os/files.h"

namespace browser_agent {
namespace {

bool is_inside(const fs::path& path, const fs::path& root) {
    return std::mismatch(root.begin(), root.end(), path.begin(), path.end()).first == root.end();
}

}  // namespace

std::vector<fs::path> offered_files(const std::vector<std::string>& offered, std::size_t most) {
    std::vector<fs::path> files;
    for (const fs::path entry : offered) {
        std::error_code error;
        const fs::path root = fs::canonical(entry, error);
        if (error)
            throw Error(Code::BadInput, "Cannot offer {} for upload: {}. Check the path.", entry.string(),
                        error.message());
        if (!fs::is_directory(root, error)) files.push_back(entry);
        for (fs::recursive_directory_iterator inner(entry, fs::directory_options::skip_permission_denied, error), end;
             inner != end && files.size() < most; inner.increment(error)) {
            if (inner->is_regular_file(error) && is_inside(fs::canonical(*inner, error), root)) files.push_back(*inner);
        }
    }
    std::ranges::sort(files);
    return files;
}

fs::path resolve_upload(const std::vector<std::string>& offered, const std::string& path) {
    for (const fs::path entry : offered) {
        std::error_code error;
        const fs::path root = fs::canonical(entry, error);
        if (error) continue;
        for (const fs::path& candidate : {fs::path(path), entry / path, entry.parent_path() / path}) {
            // With links and dots resolved, so that neither leads out of what was offered.
            fs::path real = fs::canonical(candidate, error);
            if (!error && is_inside(real, root) && fs::is_regular_file(real, error)) return real;
        }
    }
    throw Error(Code::NotPermitted, "{} is not among the files offered for upload.", in_quotes(path));
}

}  // namespace browser_agent
