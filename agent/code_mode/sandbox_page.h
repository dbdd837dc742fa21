// One page of the sandbox, in a process of its own, that runs one program at a time in a worker (supervisor.js).
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/code_mode/memory_cap.h"
#include "cdp/context.h"
#include "cdp/sandbox/worker_host.h"
#include "cdp/world.h"

namespace browser_agent::code_mode {

// From the worker, so nothing in it can be trusted.
struct Message {
    std::string type;
    Json body;
};

class SandboxPage {
public:
    SandboxPage(std::shared_ptr<Browser> browser, const Options& options, const Progress& progress);

    // {message, source} if the code is no function body, else null. Nothing is run.
    [[nodiscard]] Json syntax_error_in(const std::string& code, const Progress& progress);
    void start(const std::string& code, const Json& setting);
    void deliver(const Json& answer);
    // Whether `receive` has something to give, or comes to have before the deadline.
    [[nodiscard]] bool has_news(const Progress& progress) const { return host_.has_news(progress); }
    // Nothing at the deadline. Throws ResourceLimit if the process has died, which only a lack of memory makes it do.
    [[nodiscard]] std::optional<Message> receive(const Progress& progress);
    void stop();

    void add_cap(MemoryCap cap) { caps_.push_back(cap); }
    // Whether a further program would find it alive, and with its share of memory.
    [[nodiscard]] bool is_fit();

private:
    std::shared_ptr<Browser> browser_;
    Context context_;
    std::shared_ptr<Page> tab_;
    World supervisor_;
    WorkerHost host_;
    std::vector<MemoryCap> caps_;
};

}  // namespace browser_agent::code_mode
