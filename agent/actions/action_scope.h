// What one action works with. Every change to a page goes through here, so that it is waited for.
#pragma once

#include <any>
#include <functional>
#include <optional>

#include "agent/actions/outcome.h"
#include "agent/locate/target.h"
#include "cdp/input/input.h"
#include "cdp/settle.h"

namespace browser_agent {

class RunFiles;

// Does the scope's action, which is a program, and gives its result.
using ProgramHook = std::function<std::any(ActionScope&)>;

class ActionScope {
public:
    // `points` are the coordinates that the action's writer has for the viewport's far corner.
    ActionScope(const Resources& given_resources, Context& given_context, Observer& given_observer,
                InputStyle& given_style, Size points, const Progress& given_progress)
        : resources(given_resources),
          context(given_context),
          observer(given_observer),
          input_style(given_style),
          progress(given_progress),
          points_(points) {}

    // The same from the first change on, so that a popup cannot take the rest of the input.
    [[nodiscard]] std::shared_ptr<Page> tab() const { return changed_tab_ ? changed_tab_ : context.current(progress); }
    [[nodiscard]] TargetFinder finder() const { return {tab(), observer, points_, progress}; }

    // Call before changing the page by other means than input().
    void begin_change();
    // The same, for a change that a second try would repeat.
    void commit_change();
    [[nodiscard]] Input input();
    // For moving the pointer or the wheel, which commits nothing: a failure afterwards leaves the action safe to retry.
    [[nodiscard]] Input uncommitted_input();
    // Call after moving the pointer, if it is to rest there.
    void expect_tooltip() { settler_.value().expect_tooltip(); }
    // Waits for what the changes so far have started. It is done after the action too.
    void settle();

    const Resources& resources;
    Context& context;
    Observer& observer;
    InputStyle& input_style;
    const Progress& progress;
    Outcome outcome;
    RunFiles* files = nullptr;
    ProgramHook run_program;  // Empty where there is no sandbox.

private:
    Size points_;
    std::shared_ptr<Page> changed_tab_;
    std::optional<Settler> settler_;
    bool is_settled_ = true;
};

}  // namespace browser_agent
