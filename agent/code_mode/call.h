// One operation that a program has asked for, from its first attempt to its answer.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent/code_mode/script.h"
#include "agent/dispatch/dispatcher.h"

namespace browser_agent {
class TableReader;
}  // namespace browser_agent

namespace browser_agent::code_mode {

// What the operations of one program share.
struct ProgramState {
    const Script& script;
    const Dispatcher& dispatcher;
    Driver& driver;
    const Resources& resources;
    ScriptHost& host;
    Progress progress;

    std::vector<Picture> screenshots;  // The program's handles are places in this list.
    int last_clicked = 0;              // The index of the element that a file chooser would have come from.
    std::string filter_name;           // Changes when the redactor may have learnt a one-time code.
    ProgramTrace trace;
    ProgramEffects effects;
    std::size_t writes_at_spoiling = 0;                  // After a further one, the cut value may have been stored.
    std::map<int, std::shared_ptr<TableReader>> tables;  // That are being read.
    int tables_opened = 0;
    std::map<int, std::string> drafts;  // The pieces so far of files that are being written.
};

// An operation's value, or nothing if it must be attempted again. None blocks while it waits, as another pending one
// may be what it waits for.
using Attempt = std::optional<Json>;

class Call {
public:
    Call(ProgramState& state, Json given_fields, Duration default_wait)
        : program(state), progress(state.progress), fields(std::move(given_fields)), default_wait_(default_wait) {}

    // The tab that the program means. Throws NotFound once it is closed.
    [[nodiscard]] std::shared_ptr<Page> tab() const;
    // Also makes it the current one, and makes sure that it may be read.
    std::shared_ptr<Page> enter_tab() const;

    // The one way to change a page. Throws the action's error.
    Outcome perform(const Action& action) { return perform(action, progress); }
    Outcome perform(const Action& action, const Progress& limit);
    // The action, with those of this call's fields that have the given names. Throws InvalidAction.
    template <typename Typed>
    [[nodiscard]] Typed action(const std::vector<std::string>& field_names) const {
        Json given = Json::object();
        for (const std::string& name : field_names) given[name] = member(fields, name);
        return Action::read_as<Typed>(given);
    }

    // Counted from the first time that it is asked for. Throws InvalidAction if timeoutMs is out of range.
    [[nodiscard]] Clock::time_point deadline();
    // Gives what an attempt returns to be repeated, or throws `reason` if the time is up.
    [[nodiscard]] std::nullopt_t wait_or_fail(const Error& reason);

    ProgramState& program;
    const Progress& progress;
    Json fields;
    std::any memory;  // The handler's, from one attempt to the next.

    Json error_details = Json::object();
    std::vector<std::string> notes;  // What else happened, in words.
    bool sent_input = false;

private:
    Duration default_wait_;
    std::optional<Clock::time_point> deadline_;
};

}  // namespace browser_agent::code_mode
