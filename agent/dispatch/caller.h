// The other side of one call to a tool: an agent, and perhaps a person behind it.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/person.h"
#include "base/progress.h"

namespace browser_agent {

struct Question {
    std::string text;
    std::vector<std::string> choices;  // The first is plain consent. Empty if the answer is free text.
};

struct Caller {
    // Gives the person's answer, or nothing if they gave none. Empty if nobody can be asked. Any thread may call it.
    std::function<std::optional<std::string>(const Question&, const Progress&)> ask;
    // Tells how far a long call has got.
    std::function<void(std::string_view)> report = [](std::string_view) {};
    std::stop_token stop;
    // For a browser that asks the person itself.
    std::string who;
    std::string purpose;

    // For questions in free text. It refers to this caller.
    [[nodiscard]] AskPerson person() const {
        if (!ask) return nullptr;
        return [this](std::string_view text, const Progress& progress) { return ask({std::string(text)}, progress); };
    }
};

}  // namespace browser_agent
