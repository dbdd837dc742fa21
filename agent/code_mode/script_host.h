// What a program needs to know of whose browser it works in. Tabs are named by their numbers in the Context.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/json.h"
#include "base/progress.h"
#include "cdp/context.h"

namespace browser_agent {

// A marked tab stays open for the person.
enum class TabMark : std::uint8_t { None, Deliverable, Handoff };

// As it stands, it is that of a run, which has one browser and no say over the person's own tabs.
class ScriptHost {
public:
    ScriptHost() = default;
    ScriptHost(const ScriptHost&) = delete;
    ScriptHost& operator=(const ScriptHost&) = delete;
    virtual ~ScriptHost() = default;

    // The list that browser.backends() gives.
    [[nodiscard]] virtual Json backends(const Progress& /*progress*/) { return Json::array(); }

    // The person's tabs that are not claimed, as a list of {id, url, title}. An id is a string.
    [[nodiscard]] virtual Json unclaimed_tabs(const Progress& /*progress*/) { return Json::array(); }
    // Adds one of those to the Context, and gives its number. Throws NotPermitted, NotFound or ApprovalDenied.
    virtual int claim_tab(const std::string& /*id*/, const Progress& /*progress*/) {
        throw Error(Code::NotPermitted, "A run cannot claim the person's tabs.");
    }

    void mark(Context& context, int tab, TabMark mark) {
        context.keep_open(*context.tab(tab));
        marks_[tab] = mark;
    }
    [[nodiscard]] TabMark mark_of(int tab) const { return marks_.contains(tab) ? marks_.at(tab) : TabMark::None; }

private:
    std::map<int, TabMark> marks_;
};

}  // namespace browser_agent
