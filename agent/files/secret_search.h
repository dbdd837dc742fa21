// Keeps a secret from leaving in a file that the run has downloaded or written.
#pragma once

#include <string>

#include "agent/files/reader.h"
#include "credentials/secrets.h"

namespace browser_agent {

// Searches the file's name, its bytes and what they unpack to. One that cannot be searched may go only to an origin
// where every secret may be typed. Throws NotPermitted.
void require_no_secret(const NamedPath& file, const std::string& origin, const Secrets& secrets,
                       const Environment& environment, const Progress& progress);

}  // namespace browser_agent
