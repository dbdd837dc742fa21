// The one exception type, and the closed list of reasons for it.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace browser_agent {

enum class Code : std::uint8_t {
    // An action failed. The model is told, and the run goes on.
    InvalidAction,
    NotFound,
    NotUnique,
    StaleElement,
    NotActionable,
    PageChanged,
    NavigationFailed,
    OutcomeUnknown,
    Timeout,
    DomainBlocked,
    NotPermitted,
    ProtectedControl,
    ApprovalDenied,
    ConnectionNotFound,
    ResourceLimit,
    UnawaitedOperations,
    OutputTooLarge,
    ScriptError,
    ToolFailed,
    // The run cannot go on.
    BadInput,
    FileSystem,
    BrowserUnavailable,
    ModelUnavailable,
    QueueUnavailable,
    BudgetSpent,
    Interrupted,
};

// Whether input reached the page before an action failed.
enum class Committed : std::uint8_t { No, Yes, Unknown };

// The spelling used in results and events, such as "NOT_FOUND".
[[nodiscard]] std::string_view code_name(Code code);

class Error : public std::runtime_error {
public:
    template <typename... Args>
    Error(Code code, fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), code_(code) {}

    [[nodiscard]] Code code() const { return code_; }
    [[nodiscard]] Committed committed() const { return committed_; }
    [[nodiscard]] bool ends_run() const { return code_ >= Code::BadInput; }

    [[nodiscard]] Error with(Committed committed) const {
        Error copy = *this;
        copy.committed_ = committed;
        return copy;
    }

private:
    Code code_;
    Committed committed_ = Committed::No;
};

// The system's words for the current errno.
[[nodiscard]] std::string last_system_error();

// Returns what `read` does. What it finds wrong is thrown as BadInput, after the words that say where.
template <typename Read>
auto with_error_prefix(std::string_view prefix, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(Code::BadInput, "{} {}", prefix, error.what());
    }
}

}  // namespace browser_agent
