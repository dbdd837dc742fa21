// The results of a batch, one JSON object a line.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/log.h"
#include "base/os/line_file.h"

namespace browser_agent {

[[nodiscard]] std::string id_of(const Json& result);
[[nodiscard]] std::vector<std::string> warnings_of(const Json& result);
// Whether a line of JSON is a job's result.
[[nodiscard]] bool is_result(const Json& line);

class ResultsFile {
public:
    // Creates the file, or cuts a torn last line off the one that is there. Throws BadInput, and changes nothing, if
    // any other line is not a result.
    ResultsFile(const fs::path& path, const Log& log);

    void append(const Json& result) const;
    // Reads one line at a time, since the file can be larger than memory.
    void for_each(const std::function<void(const Json&)>& visit) const;
    // Rewrites the file atomically.
    void remove_if(const std::function<bool(const Json&)>& is_unwanted);

private:
    LineFile file_;
};

}  // namespace browser_agent
