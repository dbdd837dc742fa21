#include "cli/invocation/preparation.h"

#include "cli/invocation/named_files.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {

Host prepare_host(const Invocation& invocation) {
    prepare_outputs(invocation);
    return {invocation.environment,
            person_at_terminal(Echo::Shown),
            person_at_terminal(Echo::Hidden),
            invocation.log,
            invocation.stop,
            GivenOptions{invocation.settings, invocation.config_file}};
}

}  // namespace browser_agent
