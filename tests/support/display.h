// An X display that nobody sees.
#pragma once

#include <optional>
#include <string>

#include "tests/support/program.h"

namespace browser_agent::testing {

class VirtualDisplay {
public:
    // Becomes the program's DISPLAY.
    explicit VirtualDisplay(Program& program);
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay();

private:
    std::optional<Subprocess> server_;
};

}  // namespace browser_agent::testing
