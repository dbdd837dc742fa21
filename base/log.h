// Messages for the person at the terminal. What a run did is reported through its events instead.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace browser_agent {

enum class LogLevel : std::uint8_t { Debug, Info, Warn, Error, Silent };

// Cheap to copy. The sink may be called from any thread. A default Log drops everything.
class Log {
public:
    using Sink = std::function<void(LogLevel, std::string_view)>;

    Log() = default;
    Log(LogLevel threshold, Sink sink) : threshold_(threshold), sink_(std::move(sink)) {}

    [[nodiscard]] bool shows(LogLevel level) const { return level >= threshold_; }

    template <typename... Args>
    void debug(fmt::format_string<Args...> format, Args&&... args) const {
        write(LogLevel::Debug, format, fmt::make_format_args(args...));
    }
    template <typename... Args>
    void info(fmt::format_string<Args...> format, Args&&... args) const {
        write(LogLevel::Info, format, fmt::make_format_args(args...));
    }
    template <typename... Args>
    void warn(fmt::format_string<Args...> format, Args&&... args) const {
        write(LogLevel::Warn, format, fmt::make_format_args(args...));
    }
    template <typename... Args>
    void error(fmt::format_string<Args...> format, Args&&... args) const {
        write(LogLevel::Error, format, fmt::make_format_args(args...));
    }

private:
    void write(LogLevel level, fmt::string_view format, fmt::format_args args) const {
        if (shows(level)) sink_(level, fmt::vformat(format, args));
    }

    LogLevel threshold_ = LogLevel::Silent;
    Sink sink_;
};

}  // namespace browser_agent
