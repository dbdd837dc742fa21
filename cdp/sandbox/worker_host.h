// A page of our own whose script runs workers, and sends us messages by calling a global function.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "base/cleanup.h"
#include "cdp/page.h"

namespace browser_agent {

struct SyntaxError {
    std::string message;
    int line = 0;  // Both count from 0.
    int column = 0;
};

class WorkerHost {
public:
    WorkerHost(std::shared_ptr<Page> page, const std::string& function_name, const Progress& progress);
    WorkerHost(const WorkerHost&) = delete;
    WorkerHost& operator=(const WorkerHost&) = delete;
    ~WorkerHost() = default;

    // Nothing is run.
    [[nodiscard]] std::optional<SyntaxError> syntax_error_in(const std::string& source, const Progress& progress);

    // Drops the messages that have come, and from now on those that do not begin with `prefix`.
    void accept_only(std::string prefix);
    // Whether there is a message before the deadline, or the page has died.
    [[nodiscard]] bool has_news(const Progress& progress) const;
    // The oldest message, without its prefix.
    [[nodiscard]] std::optional<std::string> take_message();

private:
    std::shared_ptr<Page> page_;
    std::string prefix_;
    std::deque<std::string> inbox_;
    Cleanup subscription_;
};

}  // namespace browser_agent
