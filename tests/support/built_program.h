// Where the program under test is.
#pragma once

#include <string>

#include "base/os/native.h"

namespace browser_agent::testing {

// The launcher that was linked as this test program was, with Linux's calls or with those of POSIX.
[[nodiscard]] inline std::string built_program() {
    return own_executable().parent_path().parent_path() / "bin/browser-agent";
}

}  // namespace browser_agent::testing
