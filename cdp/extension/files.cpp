#include "cdp/extension/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/os/files.h"
#include "base/text.h"

namespace browser_agent {

namespace embedded {
extern const std::string_view extension_manifest;
extern const std::string_view extension_worker_js;
extern const std::string_view extension_page_html;
extern const std::string_view extension_page_css;
extern const std::string_view extension_page_js;
}  // namespace embedded

namespace {

// The browser keeps a worker until the extension is reloaded, so only the worker can say which build runs.
std::map<std::string, std::string> files_of(std::string_view build) {
    return {{"manifest.json", std::string(embedded::extension_manifest)},
            {"worker.js",
             fmt::format(R"("use strict";const extensionBuild="{}";{})", build, embedded::extension_worker_js)},
            {"page.html", std::string(embedded::extension_page_html)},
            {"page.css", std::string(embedded::extension_page_css)},
            {"page.js", std::string(embedded::extension_page_js)}};
}

bool holds(const fs::path& file, const std::string& content) {
    std::error_code missing;
    return fs::is_regular_file(file, missing) && read_file(file) == content;
}

}  // namespace

const std::string& extension_build() {
    static const std::string build = [] {
        std::string all;
        for (const auto& [name, content] : files_of("")) all += content;
        return short_digest(all);
    }();
    return build;
}

void write_extension(const fs::path& folder) {
    make_directories(folder);
    for (const auto& [name, content] : files_of(extension_build())) {
        if (!holds(folder / name, content)) write_atomically(folder / name, content);
    }
}

bool holds_extension(const fs::path& folder) {
    return std::ranges::all_of(files_of(extension_build()),
                               [&](const auto& file) { return holds(folder / file.first, file.second); });
}

std::string short_digest(std::string_view text) {
    return sha256_hex(text, 16);
}

}  // namespace browser_agent
