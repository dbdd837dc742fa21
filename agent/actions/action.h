// An action is a struct, with a row in the table that tells everything else how to treat it:
//
//     static constexpr std::string_view name;
//     BoundFields fields();                   its members, as JSON names them
//     Result run(ActionScope&) const;         gives facts, or nothing
//     Summary describe(const Result&) const;  makes sentences of them; not needed where the result is text
//     Place target;                           if it aims at one place; for several, places()
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "agent/actions/fields.h"
#include "base/error.h"

namespace browser_agent {

class ActionScope;

struct Summary {
    std::string echo;  // Says that the action was done, and no more than its own words do.
    std::string news;

    [[nodiscard]] std::string text() const { return echo.empty() || news.empty() ? echo + news : echo + ' ' + news; }
};

enum class Audience : std::uint8_t {
    Everyone,
    Runs,     // It ends a run or reaches outside the browser, which another agent does by its own means.
    Programs  // No JSON can name it.
};

enum class Targeting : std::uint8_t {
    None,
    Optional,
    ElementOrFocus,
    Element,
    Pointer,  // At an element or a point, and the picture may be all that shows what came of it.
};

enum class FlowRole : std::uint8_t {
    Acts,
    Retraces,     // Returns to where the run has been, as for a second try.
    Prepares,     // Is needed for the next step, and does no harm twice.
    Looks,        // Can be wrong for no value.
    Reveals,      // Only looks, and may fail in a replay: elements are found wherever they are.
    NeedsPerson,  // The flow hands over to a model there.
    LeftOut,
};

struct ActionTraits {
    std::string_view tool_summary;  // Leads its description as a tool, whose reader has no prompt to go by.
    Audience audience = Audience::Everyone;
    Targeting targeting = Targeting::None;
    FlowRole in_flows = FlowRole::Acts;
    bool is_finding = false;  // Its result is what it read, and no report of its own doing.
    bool ends_task = false;
    bool has_parts = false;  // It changes things only through other actions, each of which is confirmed and recorded.
};

struct ActionSpec : Form, ActionTraits {
    [[nodiscard]] bool is_listed() const { return !name.empty() && audience != Audience::Programs; }
    [[nodiscard]] bool changes_by_itself() const { return changes_something() && !has_parts; }

    std::any blank;
    BoundFields (*bind)(std::any& action) = nullptr;
    std::vector<Place> (*places)(const std::any& action) = nullptr;
    std::any (*run)(const std::any& action, ActionScope& scope) = nullptr;
    Summary (*describe)(const std::any& action, const std::any& result) = nullptr;
};

// A blank one, without a name, if there is none.
[[nodiscard]] const ActionSpec& spec_named(std::string_view name);

// Any one of those structs. One that could not be read keeps what was written, and fails when its turn comes.
class Action {
public:
    Action() = default;
    template <typename Typed>
        requires requires(Typed typed) { typed.fields(); }
    Action(Typed typed) : Action(spec_named(Typed::name), std::move(typed)) {}  // NOLINT(*-explicit-*)

    // The one way from JSON. It takes no action that is for programs alone.
    [[nodiscard]] static Action read(const Json& written, const Resources& resources);
    // Stricter, as a model may name its target in another tool's way. A stored step may have any further field.
    [[nodiscard]] static Action read_from_model(const Json& written, const Resources& resources);
    // With fields that a program gave. Throws InvalidAction.
    template <typename Typed>
    [[nodiscard]] static Typed read_as(const Json& written) {
        return std::any_cast<Typed>(Action::read(spec_named(Typed::name), written).typed_);
    }

    [[nodiscard]] const ActionSpec& spec() const { return *spec_; }
    template <typename Typed>
    [[nodiscard]] const Typed* as() const {
        return std::any_cast<Typed>(&typed_);
    }
    [[nodiscard]] std::vector<Place> places() const;
    // As results, events and flows hold it.
    [[nodiscard]] const Json& json() const { return json_; }
    // The same action, but for its JSON: a model can piece a secret together from what a page shows.
    [[nodiscard]] Action redacted(const Redactor& redactor) const;

    // Throws InvalidAction if it could not be read, and NotPermitted if the options do not allow it.
    void require_valid(const Resources& resources) const;
    [[nodiscard]] std::any run(ActionScope& scope) const { return spec().run(typed_, scope); }
    [[nodiscard]] Summary describe(const std::any& result) const { return spec().describe(typed_, result); }

private:
    Action(const ActionSpec& spec, std::any typed);
    [[nodiscard]] static Action read(const ActionSpec& spec, const Json& written);

    const ActionSpec* spec_ = &spec_named("");
    std::any typed_;
    Json json_;
    std::optional<Error> problem_;
};

template <typename Typed>
using ResultOf = decltype(std::declval<const Typed&>().run(std::declval<ActionScope&>()));

template <typename Typed>
[[nodiscard]] ActionSpec row(std::string_view description, Effect effect, ActionTraits traits = {},
                             Objection objection = nullptr) {
    using Result = ResultOf<Typed>;
    const BoundFields fields = Typed().fields();
    ActionSpec spec{{Typed::name, description, {fields.begin(), fields.end()}, effect, objection}, traits, Typed()};
    spec.bind = [](std::any& action) { return std::any_cast<Typed&>(action).fields(); };
    spec.places = [](const std::any& action) {
        [[maybe_unused]] const auto& typed = std::any_cast<const Typed&>(action);
        std::vector<Place> places;
        if constexpr (requires { typed.target; }) places = {typed.target};
        if constexpr (requires { typed.places(); }) places = typed.places();
        return places;
    };
    spec.run = [](const std::any& action, ActionScope& scope) -> std::any {
        if constexpr (std::is_void_v<Result>) {
            std::any_cast<const Typed&>(action).run(scope);
            return {};
        } else {
            return std::any_cast<const Typed&>(action).run(scope);
        }
    };
    spec.describe = []([[maybe_unused]] const std::any& action, [[maybe_unused]] const std::any& result) -> Summary {
        if constexpr (std::is_void_v<Result>) {
            return {};
        } else if constexpr (std::is_same_v<Result, std::string>) {
            return {.news = std::any_cast<std::string>(result)};
        } else {
            return std::any_cast<const Typed&>(action).describe(std::any_cast<const Result&>(result));
        }
    };
    return spec;
}

}  // namespace browser_agent
