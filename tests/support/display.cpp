#include "tests/support/display.h"

#include <fcntl.h>

#include <csignal>
#include <stdexcept>

namespace browser_agent::testing {

VirtualDisplay::VirtualDisplay(Program& program) {
    const std::string number_file = program.write("display", "");
    const Descriptor number(open(number_file.c_str(), O_WRONLY | O_CLOEXEC));
    // Without -noreset it starts anew when a client leaves, and turns away one that comes meanwhile.
    server_.emplace(Command{{"Xvfb", "-noreset", "-displayfd", "3", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"},
                            program.environment,
                            {{3, number.number()}},
                            true});
    if (!eventually([&] { return read_file(number_file).ends_with('\n'); }))
        throw std::runtime_error("Xvfb did not start.");
    program.environment.variables["DISPLAY"] = ":" + std::string(trim(read_file(number_file)));
}

// Unlike a kill, this lets it remove its socket.
VirtualDisplay::~VirtualDisplay() {
    kill(server_->id(), SIGTERM);
    std::ignore = server_->wait(Progress(10s));
}

}  // namespace browser_agent::testing
