#include "tests/support/python_manual.h"

#include "base/error.h"
#include "base/os/files.h"

namespace browser_agent::testing {
namespace {

fs::path manual_folder() {
    for (const auto& entry : fs::directory_iterator("/usr/share/doc")) {
        const fs::path folder = entry.path() / "html";
        if (entry.path().filename().string().starts_with("python3") && fs::exists(folder / "library")) return folder;
    }
    throw Error(Code::NotFound, "The Python manual is missing. Install python3-doc.");
}

}  // namespace

void serve_python_manual(Site& site, const std::string& path, const std::string& appended) {
    const fs::path folder = manual_folder();
    for (const auto& entry : fs::directory_iterator(folder / "_static")) {
        if (entry.path().extension() != ".css") continue;
        site.file("/_static/" + entry.path().filename().string(),
                  {.body = read_file(entry.path()), .headers = {{"Content-Type", "text/css"}}});
    }
    site.file("/" + path, {.body = read_file(folder / path) + appended});
}

}  // namespace browser_agent::testing
