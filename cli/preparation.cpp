#include "cli/preparation.h"

#include "agent/run.h"
#include "agent/site_logins.h"
#include "cdp/browser.h"
#include "cdp/storage/storage_state.h"
#include "cli/named_files.h"
#include "cli/terminal.h"
#include "credentials/load_secrets.h"

namespace browser_agent {

Resources prepare(const Invocation& invocation, const std::string& task) {
    const Options& options = invocation.options;
    Resources resources{.options = options,
                        .environment = without_private_variables(invocation.environment, options),
                        .ask_person = person_at_terminal(Echo::Shown),
                        .log = invocation.log};
    const Destination destination{fixed_start_url(options), task};
    resources.storage_state = load_storage_state(options);
    prepare_outputs(invocation);
    check_options(resources);
    for (const std::string& warning : check_browser_options(options, resources.environment))
        invocation.log.warn("{}", warning);
    resources.secrets = load_secrets(options, destination, invocation.environment, person_at_terminal(Echo::Hidden),
                                     Progress(preparation_limit, invocation.stop));
    std::ignore = site_logins(options, resources.secrets);
    return resources;
}

}  // namespace browser_agent
