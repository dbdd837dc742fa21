#include "agent/setup.h"

#include <unistd.h>

#include "agent/dispatch/site_logins.h"
#include "agent/files/run_files.h"
#include "agent/start.h"
#include "base/json/schema.h"
#include "base/os/files.h"
#include "cdp/browser.h"
#include "cdp/storage/storage_state.h"

namespace browser_agent {

Resources prepare_resources(const Options& options, const Host& host, const std::string& task) {
    return prepare_resources(options, host, Destination{fixed_start_url(options), task});
}

Resources prepare_resources(const Options& options, const Host& host, const Destination& destination) {
    Resources resources{.options = options,
                        .environment = without_private_variables(host.environment, options),
                        .ask_person = host.ask,
                        .storage_state = load_storage_state(options),
                        .log = host.log};
    check_options(resources);
    for (const std::string& warning : check_browser_options(options, resources.environment))
        host.log.warn("{}", warning);
    resources.secrets =
        load_secrets(options, destination, host.environment, host.ask_hidden, Progress(setup_limit, host.stop));
    std::ignore = site_logins(options, resources.secrets);
    if (host.given) resources.origin = std::make_shared<const RunOrigin>(RunOrigin{*host.given, destination});
    return resources;
}

void check_options(const Resources& resources) {
    const Options& options = resources.options;
    if (options.confirm && !resources.ask_person)
        throw Error(Code::BadInput, "confirm needs a terminal to ask on. Run from one, or leave it out.");
    if (!options.use_dom && options.use_vision == VisionMode::Never) {
        throw Error(Code::BadInput, "With both useDOM and useVision off, the model would see nothing. Turn one on.");
    }
    for (const Json& action : options.initial_actions)
        with_error_prefix("initialActions:", [&] { Action::read(action, resources).require_valid(resources); });
    if (!options.output_schema.is_null())
        with_error_prefix("outputSchema:", [&] { std::ignore = schema_violations(options.output_schema, nullptr); });
    for (const ToolOption& tool : options.tools) {
        if (!tool.parameters.is_null())
            with_error_prefix("tools: " + tool.name + ":",
                              [&] { std::ignore = schema_violations(tool.parameters, nullptr); });
    }
    if (const fs::path folder = options.video.folder; !folder.empty()) {
        with_error_prefix("recordVideo:", [&] {
            make_untracked_directory(folder);
            if (access(folder.c_str(), W_OK) != 0) throw cannot_write(folder);
        });
    }
    std::ignore = offered_files(options.uploads, 0);
    std::ignore = offered_files(options.files, 0);
}

}  // namespace browser_agent
