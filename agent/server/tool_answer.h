// What a tool gives back, for a model to read and for a program to take apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/actions/outcome.h"
#include "base/error.h"
#include "base/json.h"
#include "vision/picture.h"

namespace browser_agent {

struct ToolAnswer {
    std::string text;  // The page's words in it are fenced. It leaves the error to `error`.
    Json data = Json::object();
    std::vector<Picture> pictures;
    std::optional<Error> error;
    bool quotes_page = true;  // Whether the data can hold a page's words.

    // The data, with the error if that does not describe it already.
    [[nodiscard]] Json structured() const {
        Json all = data;
        if (error && !all.contains("error")) all["error"] = Json(Outcome{.error = error})["error"];
        return all;
    }
};

}  // namespace browser_agent
