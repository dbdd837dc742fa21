// A run's pace, its tools and its video.
#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "config/readers/readers.h"

namespace browser_agent::option_readers {

Duration read_extra_wait(const Json& value) {
    return value == "auto" ? 0ms : Duration(read_integer(value, 0, 60'000));
}

std::vector<ToolOption> read_tools(const Json& value) {
    std::vector<ToolOption> tools;
    for (const Json& entry : read_items(value)) {
        require_keys_among(entry, {"name", "description", "parameters", "command", "timeout"});
        ToolOption tool{text_at(entry, "name"), text_at(entry, "description"), member(entry, "parameters")};
        const Json& command = member(entry, "command");
        if (tool.name.empty() || !command.is_array() || command.empty()) {
            throw Error(Code::BadInput,
                        R"(needs a "name" and a "command", such as ["program", "argument"], in each tool.)");
        }
        if (std::ranges::count(tools, tool.name, &ToolOption::name) > 0) {
            throw Error(Code::BadInput, "has two tools named {}.", in_quotes(tool.name));
        }
        tool.command = read_list(command);
        if (entry.contains("timeout")) tool.timeout = read_seconds(entry["timeout"]);
        tools.push_back(std::move(tool));
    }
    return tools;
}

std::string read_video_folder(const Json& value) {
    constexpr const char* default_folder = "./browser-videos";
    if (value.is_structured() || holds_object(value)) {
        const Json settings = read_document(value);
        require_keys_among(settings, {"dir"});
        const std::string folder = settings.contains("dir") ? read_text(settings["dir"]) : default_folder;
        if (trim(folder).empty()) throw Error(Code::BadInput, "has an empty \"dir\". Name a folder, or leave it out.");
        return folder;
    }
    try {
        return read_switch(value) ? default_folder : "";
    } catch (const Error&) {
        if (!value.is_string()) throw;
        return read_text(value);
    }
}

}  // namespace browser_agent::option_readers
