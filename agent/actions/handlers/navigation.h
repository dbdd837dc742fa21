// The actions on tabs, their history and their dialogs.
#pragma once

#include <optional>
#include <string>

#include "agent/actions/action.h"

namespace browser_agent {

struct NavigateAction {
    static constexpr std::string_view name = "navigate";
    std::string url;
    std::optional<bool> new_tab;

    BoundFields fields() { return {{"url", &url}, {"newTab", &new_tab}}; }
    void run(ActionScope& scope) const;
};

template <int Step>
struct HistoryAction {
    static constexpr std::string_view name = Step < 0 ? "back" : "forward";

    static BoundFields fields() { return {}; }
    static void run(ActionScope& scope);
};
using BackAction = HistoryAction<-1>;
using ForwardAction = HistoryAction<1>;

struct ReloadAction {
    static constexpr std::string_view name = "reload";

    struct Result {
        bool asks_first = false;
    };
    static BoundFields fields() { return {}; }
    static Result run(ActionScope& scope);
    [[nodiscard]] static Summary describe(const Result& result);
};

struct SwitchTabAction {
    static constexpr std::string_view name = "switch_tab";
    int tab = 0;

    BoundFields fields() { return {{"tab", &tab}}; }
    void run(ActionScope& scope) const;
};

struct CloseTabAction {
    static constexpr std::string_view name = "close_tab";
    std::optional<int> tab;

    struct Result {
        bool is_closed = false;
    };
    BoundFields fields() { return {{"tab", &tab}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] static Summary describe(const Result& result);
};

struct DialogAction {
    static constexpr std::string_view name = "dialog";
    bool accept = false;
    std::optional<std::string> text;

    struct Result {
        bool another_opened = false;
    };
    BoundFields fields() { return {{"accept", &accept}, {"text", &text}}; }
    Result run(ActionScope& scope) const;
    [[nodiscard]] Summary describe(const Result& result) const;
};

}  // namespace browser_agent
