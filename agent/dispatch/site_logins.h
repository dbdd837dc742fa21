// The logins of httpCredentials. Each goes only where its secrets may be typed.
#pragma once

#include "cdp/browser.h"
#include "config/options.h"
#include "credentials/secrets.h"

namespace browser_agent {

// The first entry that may go to an origin is the one given.
// Throws BadInput if an entry's password names no secret.
[[nodiscard]] SiteLogins site_logins(const Options& options, const Secrets& secrets);

}  // namespace browser_agent
