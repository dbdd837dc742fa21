// What a program gives back, collected as it comes, so that it outlives a failure.
#pragma once

#include <string>
#include <vector>

#include "agent/code_mode/script.h"

namespace browser_agent::code_mode {

// What would pass a limit is not kept: OutputTooLarge or ResourceLimit is thrown.
class Output {
public:
    void set_value(Json value);
    void add_text(const std::string& text);
    void add_log(const std::string& line);
    void add_image(const Picture& picture);
    void set_checkpoint(const std::string& name, const Json& value);
    // For an operation that was not a plain success. Only the last ones are kept.
    void add_operation(Json report);

    // `error` is null if the program ended well.
    [[nodiscard]] ScriptResult finish(const Json& error, const Redactor& redactor) &&;

private:
    void spend(std::size_t bytes, std::size_t freed = 0);

    Json value_;
    Json text_ = Json::array();
    Json logs_ = Json::array();
    Json checkpoints_ = Json::object();
    Json operations_ = Json::array();
    std::vector<Picture> images_;
    std::size_t bytes_ = 0;
    std::size_t log_bytes_ = 0;
};

}  // namespace browser_agent::code_mode
