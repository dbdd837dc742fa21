// The ways in which a model can drive the browser. A script is played by `run`, unless the variable DRIVE_BY names
// another way: program, mcp, code or shell.
#pragma once

#include <cstdint>

#include "tests/support/program.h"

namespace browser_agent::testing {

enum class Way : std::uint8_t { Run, ProgramInRun, Mcp, CodeMode, Shell };

[[nodiscard]] Way chosen_way();

// Only a run calls the programs of the `tools` option.
[[nodiscard]] inline bool has_tools() {
    return chosen_way() == Way::Run;
}

// As Program::run. For a borrower, each turn sees the answer to the call before it.
Run play(Program& program, const Script& script, Way way = chosen_way());

}  // namespace browser_agent::testing
