// What a program needs to know of whose browser it works in. Tabs are named by their numbers in the Context.
#pragma once

#include <cstdint>
#include <string>

#include "base/json.h"
#include "base/progress.h"

namespace browser_agent {

// A marked tab stays open for the person.
enum class TabMark : std::uint8_t { None, Deliverable, Handoff };

class ScriptHost {
public:
    ScriptHost() = default;
    ScriptHost(const ScriptHost&) = delete;
    ScriptHost& operator=(const ScriptHost&) = delete;
    virtual ~ScriptHost() = default;

    // The list that browser.backends() gives.
    [[nodiscard]] virtual Json backends(const Progress& progress) = 0;

    // The person's tabs that are not claimed, as a list of {id, url, title}. An id is a string.
    [[nodiscard]] virtual Json unclaimed_tabs(const Progress& progress) = 0;
    // Adds one of those to the Context, and gives its number. Throws NotFound or ApprovalDenied.
    virtual int claim_tab(const std::string& id, const Progress& progress) = 0;

    virtual void mark(int tab, TabMark mark) = 0;
    [[nodiscard]] virtual TabMark mark_of(int tab) const = 0;
};

}  // namespace browser_agent
