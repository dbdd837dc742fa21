#include "cli/preparation.h"

#include "agent/run.h"
#include "cdp/attach.h"
#include "cdp/launch.h"
#include "cdp/network_guard.h"
#include "cli/terminal.h"
#include "credentials/load_secrets.h"

namespace browser_agent {

Resources prepare(const Invocation& invocation, const std::string& start_url) {
    const Options& options = invocation.options;
    Resources resources{.options = options,
                        .environment = without_private_variables(invocation.environment, options),
                        .ask_person = person_at_terminal(Echo::Shown)};
    check_options(resources);
    if (options.cdp_url.empty()) {
        std::ignore = websocket_switches(options, resources.environment);
        std::ignore = find_browser(options, resources.environment);
    }
    for (const std::string& warning : attachment_warnings(options)) invocation.log.warn("{}", warning);
    resources.secrets = load_secrets(options, Url::parse(start_url), invocation.environment,
                                     person_at_terminal(Echo::Hidden), Progress(preparation_limit, invocation.stop));
    return resources;
}

}  // namespace browser_agent
