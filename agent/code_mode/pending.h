// What a program is waiting for: its operations, which are attempted in turn, and its timers.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>

#include "agent/code_mode/call.h"
#include "agent/code_mode/operations.h"
#include "agent/code_mode/output.h"

namespace browser_agent::code_mode {

// A BrowserError's fields. `origin` has operation, operationIndex and source, as far as they are known.
[[nodiscard]] Json error_object(const Error& error, const Json& origin, Driver& driver);

class Pending {
public:
    Pending(ProgramState& program, Output& output) : program_(program), output_(output) {}

    // These take the worker's requests, and throw ResourceLimit.
    void add_operation(const Json& request);
    void add_timer(const Json& request);
    void remove_timer(int id);

    [[nodiscard]] bool empty() const { return operations_.empty() && timers_.empty(); }
    // The next answer for the worker: {id}, with an operation's value or error. Nothing, after a short pause, if none
    // is ready. Throws what ends the program.
    [[nodiscard]] std::optional<Json> next_answer();
    // Throws UnawaitedOperations.
    void require_no_operation();

    // The operation that was last asked for or worked on, as error_object takes it. Null if a timer came after it.
    [[nodiscard]] const Json& culprit() const { return culprit_; }
    // Null unless that operation has failed.
    [[nodiscard]] Json error_of(int operation_index) const;

private:
    struct Operation {
        int id;
        Json origin;
        const OperationSpec* spec;
        Call call;
    };

    [[nodiscard]] std::optional<Json> attempt(Operation& operation);
    void report(const Operation& operation, const Json& error);

    ProgramState& program_;
    Output& output_;
    std::list<Operation> operations_;
    std::multimap<Clock::time_point, int> timers_;
    std::map<int, Json> errors_;
    int operations_asked_ = 0;
    int operations_counted_ = 0;
    Json culprit_;
};

}  // namespace browser_agent::code_mode
