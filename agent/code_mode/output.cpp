#include "agent/code_mode/output.h"

#include <algorithm>
#include <utility>

#include "agent/code_mode/limits.h"
#include "base/text.h"

namespace browser_agent::code_mode {

void Output::spend(std::size_t bytes, std::size_t freed) {
    if (bytes_ - freed + bytes > limits::output_bytes) {
        throw Error(Code::OutputTooLarge, "The value, text and checkpoints may take {} KiB together. Return less.",
                    limits::output_bytes / limits::kibibyte);
    }
    bytes_ = bytes_ - freed + bytes;
}

void Output::set_value(Json value) {
    if (!value.is_null()) spend(to_text(value).size());
    value_ = std::move(value);
}

void Output::add_text(const std::string& text) {
    spend(text.size() + 1);
    text_.push_back(text);
}

void Output::add_log(const std::string& line) {
    log_bytes_ += line.size() + 1;
    if (log_bytes_ > limits::log_bytes)
        throw Error(Code::OutputTooLarge, "The logs may take {} KiB. Log less.", limits::log_bytes / limits::kibibyte);
    logs_.push_back(line);
}

void Output::add_image(const Picture& picture) {
    if (images_.size() == limits::images)
        throw Error(Code::OutputTooLarge, "A program may give {} images.", limits::images);
    images_.push_back(picture);
}

void Output::set_checkpoint(const std::string& name, const Json& value) {
    if (name.empty() || characters(name).size() > limits::checkpoint_name)
        throw Error(Code::ResourceLimit, "A checkpoint's name has 1 to {} characters.", limits::checkpoint_name);
    const bool is_new = !checkpoints_.contains(name);
    if (is_new && checkpoints_.size() == limits::checkpoints) {
        throw Error(Code::ResourceLimit, "A program may keep {} checkpoints. A name that is used again is replaced.",
                    limits::checkpoints);
    }
    spend(to_text(value).size(), is_new ? 0 : to_text(checkpoints_[name]).size());
    checkpoints_[name] = value;
}

void Output::add_operation(Json report) {
    if (operations_.size() == limits::reported_operations) {
        // How a table was read bears on the whole result.
        const auto spare = std::find_if(operations_.begin(), operations_.end(),
                                        [](const Json& each) { return each["operation"] != "files.rows"; });
        operations_.erase(spare == operations_.end() ? operations_.begin() : spare);
    }
    operations_.push_back(std::move(report));
}

// The page's words were filtered as they came in. This redacts what a program has put together or evaluated.
ScriptResult Output::finish(const Json& error, const Redactor& redactor) && {
    Json shown_error = error;
    if (error.is_object()) shown_error["message"] = redactor.redact(text_at(error, "message"));
    return {{{"value", redactor.redact_json(value_)},
             {"text", redactor.redact_json(text_)},
             {"logs", redactor.redact_json(logs_)},
             {"checkpoints", redactor.redact_json(checkpoints_)},
             {"operations", std::move(operations_)},
             {"error", std::move(shown_error)}},
            std::move(images_)};
}

}  // namespace browser_agent::code_mode
