// The one way to an action, for the loop, flows, tool calls and programs: permission, confirmation, waiting until the
// page is ready, and the journal.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "agent/dispatch/driver.h"
#include "agent/dispatch/origin_gate.h"
#include "agent/record/journal.h"

namespace browser_agent {

struct ActionRequest {
    Action action;
    const Observation* seen = nullptr;  // What its writer saw, which gives names to its indices.
    std::optional<Size> view_size;      // Their coordinates for the viewport's far corner, if not its pixels.
    std::string words;                  // In place of the action's own, for the journal and the person.
    bool is_confirmed = false;          // The person has agreed, or it is the operator's own.
    bool is_journaled = true;           // Not if it only brings another's target within reach.
    std::string why_skipped;            // If set, nothing is done, and the outcome says this.
};

// May refuse the action by throwing.
using ActionHook = std::function<void(const Action&, const Progress&)>;

struct Dispatcher;
// As ProgramHook. The program's own actions go through the dispatcher.
using ProgramRunner = std::function<std::any(const Dispatcher&, ActionScope&)>;

// Outcomes come back redacted. Every failure is in the outcome, also one that ends a run.
struct Dispatcher {
    [[nodiscard]] Outcome perform(const ActionRequest& request, const Progress& progress) const;

    // For an action whose target is found by description. `prepare` completes the request for the page as it is now,
    // or throws. That is done again after the person's answer, and for as long as a failure may pass.
    [[nodiscard]] Outcome perform_when_ready(const ActionRequest& outline,
                                             const std::function<void(ActionRequest&)>& prepare, Duration timeout,
                                             const Progress& progress) const;
    // Whether the page may yet get ready, and another try would repeat nothing.
    [[nodiscard]] bool is_transient(const Error& error) const;

    // Asks the person once about several actions, if `confirm` is on and any of them changes something. Gives the
    // refusal, which holds what they want instead if they said so.
    [[nodiscard]] std::optional<Outcome> confirm(std::span<const Action> actions, const std::string& goal,
                                                 const Observation& seen, const Progress& progress) const;

    // Throws ApprovalDenied if the current tab shows an origin that the person has not allowed.
    void admit_reading(const Progress& progress) const;

    // As plain_words, and redacted.
    [[nodiscard]] std::string words_for(const Action& action, const Observation& seen) const;

    const Resources& resources;
    Driver& driver;
    OriginGate* gate = nullptr;  // Set where the person approves each origin.
    Journal* journal = nullptr;  // Set in a run.
    ActionHook before_action;
    ProgramRunner run_program;   // Set in a run.
    bool is_in_program = false;  // Its actions are a program's.

private:
    [[nodiscard]] Outcome attempt(const ActionRequest& request, const Progress& progress) const;
    void admit(const Action& action, const Progress& progress) const;
    [[nodiscard]] Outcome concluded(Outcome outcome, const ActionRequest& request, Clock::time_point start) const;
};

// Throws the outcome's error if that ends the run, and whatever has ended `progress`.
void require_run_alive(const Outcome& outcome, const Progress& progress);

}  // namespace browser_agent
