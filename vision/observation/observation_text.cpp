#include "vision/observation/observation_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "base/text.h"
#include "vision/element.h"
#include "vision/observation/crowds.h"
#include "vision/observation/fence.h"

namespace browser_agent {
namespace {

// In bytes, for a viewport of 1280x720; a larger one gets more.
constexpr std::size_t view_budget = 9500;
constexpr std::size_t offscreen_budget = 1000;
constexpr std::size_t longest_name = 160;
constexpr std::size_t longest_owner = 40;
constexpr std::size_t longest_value = 1000;
constexpr std::size_t longest_url = 300;
constexpr std::size_t shortest_text = 60;

std::string cited(std::string_view text, std::size_t bytes) {
    return escaped_in_quotes(shorten(text, bytes));
}

std::string states_text(const Json& states, std::size_t longest) {
    std::string text;
    for (const auto& [name, value] : states.items()) {
        text += " " + name;
        if (value.is_string()) text += "=" + cited(value.get<std::string>(), longest);
        if (value.is_number()) text += "=" + to_text(value);
    }
    return text;
}

std::string control_text(const Line& line, Size viewport, Size points, std::size_t longest) {
    const std::string place = line.point
                                  ? fmt::format("({},{})", std::lround(line.point->x * points.width / viewport.width),
                                                std::lround(line.point->y * points.height / viewport.height))
                                  : "offscreen";
    const bool names_owner = !line.owner.empty() && !line.is_in_row;
    return fmt::format("{}[{}] {} {}{}{}{} {}", line.is_in_row ? " " : "", line.index, line.role,
                       cited(line.text, std::min(longest, longest_name)),
                       names_owner ? " of=" + cited(line.owner, longest_owner) : "",
                       states_text(line.states, std::min(longest, longest_value)), line.is_new ? " new" : "", place);
}

std::string line_text(const Line& line, Size viewport, Size points, std::size_t longest) {
    const std::string name = line.text.empty() ? "" : " " + cited(line.text, shortest_text);
    switch (line.kind) {
        case Line::Kind::Text: return (line.is_new ? "(new) " : "") + escaped(shorten(line.text, longest));
        case Line::Kind::Control: return control_text(line, viewport, points, longest);
        case Line::Kind::DialogStart: return fmt::format("<dialog{}>", name);
        case Line::Kind::DialogEnd: return "</dialog>";
        case Line::Kind::FrameStart: return fmt::format("<frame{}{}>", name, states_text(line.states, 0));
        case Line::Kind::FrameEnd: return "</frame>";
    }
    return "";
}

// A dialog is what has to be dealt with, and pages put it last.
std::vector<std::size_t> by_importance(const std::vector<Line>& lines) {
    std::vector<std::size_t> in_dialogs;
    std::vector<std::size_t> others;
    int depth = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].kind == Line::Kind::DialogStart) ++depth;
        (depth > 0 ? in_dialogs : others).push_back(at);
        if (lines[at].kind == Line::Kind::DialogEnd) --depth;
    }
    in_dialogs.insert(in_dialogs.end(), others.begin(), others.end());
    return in_dialogs;
}

// Long lines are cut before any line is dropped, and the reader is told of either.
std::string fitted_text(const std::vector<Line>& lines, Size viewport, Size points, std::size_t budget) {
    const std::vector<std::size_t> order = by_importance(lines);
    for (std::size_t longest = budget;; longest = longest * 2 / 3) {
        std::map<std::size_t, std::string> kept;
        std::size_t size = 0;
        for (const std::size_t at : order) {
            std::string next = line_text(lines[at], viewport, points, longest) + '\n';
            size += next.size();
            if (size > budget) break;
            kept.emplace(at, std::move(next));
        }
        const std::size_t dropped = lines.size() - kept.size();
        if (dropped > 0 && longest > shortest_text) continue;
        std::string text;
        for (const auto& [at, line] : kept) text += line;
        return dropped == 0 ? text : text + fmt::format("({} more lines do not fit.)\n", dropped);
    }
}

std::string lines_text(const std::vector<Line>& lines, Size viewport, Size points, std::size_t budget) {
    const auto size_of = [&](const Line& line) { return line_text(line, viewport, points, longest_value).size() + 1; };
    return fitted_text(with_crowds_folded(lines, size_of, budget), viewport, points, budget);
}

std::string covered_text(const Observation& observation) {
    std::vector<std::string> parts;
    if (observation.covered_controls > 0) parts.push_back(counted(observation.covered_controls, "control"));
    if (observation.has_covered_text) parts.emplace_back("the page's text");
    if (parts.empty()) return "";
    return fmt::format("Covered by {}, and so not listed: {}\n", escaped(summary_of(observation.cover)),
                       join(parts, " and "));
}

std::string heading(const Observation& observation) {
    std::string text;
    for (const TabSummary& tab : observation.tabs) {
        text += fmt::format("Tab {}: {} {}{}\n", tab.number, cited(tab.title, shortest_text), shorten(tab.url, 100),
                            tab.is_current ? " (current)" : "");
    }
    text += fmt::format("URL: {}\n", shorten(observation.url, longest_url));
    if (!observation.title.empty()) text += fmt::format("Title: {}\n", cited(observation.title, longest_name));
    if (!observation.problem.empty()) text += observation.problem + '\n';
    for (const std::string& sentence : sentences_for(observation.under_way)) text += escaped(sentence) + '\n';
    if (const auto& dialog = observation.dialog) {
        const std::string asked =
            dialog->kind == "beforeunload" ? "Leave this page? Changes may be lost." : dialog->message;
        text +=
            fmt::format("A {} dialog is open: {}{}\nThe page is blocked until the dialog action answers it.\n",
                        dialog->kind, cited(asked, 1000),
                        dialog->default_text.empty() ? "" : " default=" + cited(dialog->default_text, longest_value));
    }
    std::vector<std::string> hidden;
    for (const auto& [side, pixels] : observation.remaining_scroll.items())
        hidden.push_back(fmt::format("{} px {}", to_text(pixels), side));
    if (!hidden.empty()) text += fmt::format("Out of view: {}\n", join(hidden, ", "));
    return text;
}

}  // namespace

std::string observation_text(const Observation& observation, const TextForm& form) {
    std::string text = heading(observation);
    if (!form.shows_dom || observation.dialog) return fenced("page", text);

    const Size viewport = observation.viewport;
    const std::size_t screens = std::max(100, viewport.width * viewport.height / (1280 * 720 / 100));
    const std::size_t budget = (view_budget * screens / 100) >> form.shrink_level;
    const std::string in_view = lines_text(observation.in_view, viewport, form.points, budget);
    text += covered_text(observation) + '\n' + in_view;
    if (observation.in_view.empty() && observation.problem.empty()) text += "(No text or control is in view.)\n";
    if (!observation.offscreen.empty() && form.shrink_level == 0) {
        const std::size_t left = budget - std::min(budget, in_view.size());
        text += fmt::format(
            "<offscreen>\n{}{}</offscreen>",
            observation.leaves_out ? "(Only the nearest controls.)\n" : "(All the rest of the page that has loaded.)\n",
            lines_text(observation.offscreen, viewport, form.points, left + offscreen_budget));
    }
    return fenced("page", text);
}

}  // namespace browser_agent
