#include "config/backend.h"

#include "config/options.h"

namespace browser_agent {

const std::vector<std::string>& backend_names() {
    static const std::vector<std::string> names{"auto", "headless", "window", "attached", "extension"};
    return names;
}

const std::string& name_of(BackendKind kind) {
    return backend_names().at(static_cast<std::size_t>(kind));
}

BackendKind backend_of(const Options& options) {
    if (options.backend != BackendKind::Auto) return options.backend;
    if (!options.cdp_url.empty()) return BackendKind::Attached;
    return options.headless ? BackendKind::Headless : BackendKind::Window;
}

Options with_backend(Options options, BackendKind kind) {
    if (kind == BackendKind::Auto) return options;
    if (kind == BackendKind::Headless || kind == BackendKind::Window) {
        options.headless = kind == BackendKind::Headless;
        // There it names the profile of the person's own browser.
        if (!options.cdp_url.empty() || options.backend == BackendKind::Extension) options.user_data_dir.clear();
    }
    if (kind != BackendKind::Attached) options.cdp_url.clear();
    if (kind == BackendKind::Attached && options.cdp_url.empty()) options.cdp_url = "auto";
    options.backend = kind;
    return options;
}

}  // namespace browser_agent
