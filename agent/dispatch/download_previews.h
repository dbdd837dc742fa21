// A download's notice comes with the start of its text, which for a small export saves a step.
#pragma once

#include <string>
#include <vector>

#include "agent/files/run_files.h"
#include "cdp/context.h"

namespace browser_agent {

class DownloadPreviews {
public:
    DownloadPreviews(Context& context, RunFiles& files) : context_(context), files_(files) {}

    // Of the downloads that have ended since the last call. One that is slow to read or cannot be read gets none.
    void add_to(std::vector<std::string>& notices, const std::stop_token& stop = {});

private:
    Context& context_;
    RunFiles& files_;
    std::size_t told_ = 0;
};

}  // namespace browser_agent
