#include "vision/observation/crowds.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.h"

namespace browser_agent {
namespace {

constexpr std::size_t most_nameless = 64;  // A board or a palette is listed whole.
constexpr std::size_t kept_of_nameless = 3;
constexpr std::size_t fewest_kept = 8;
constexpr std::size_t bytes_of_a_fold = 150;

struct Run {
    std::size_t start = 0;
    std::size_t length = 0;
    std::size_t kept = 0;  // The last of the run is one of them.
};

// What is left of a control when its name, numbers and colour are taken away.
std::string kind_of(const Line& line) {
    std::string kind = fmt::format("{} {} {}", line.role, line.text.empty(), text_at(line.states, "hint"));
    std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
    for (const auto& [name, value] : line.states.items()) {
        if (value == true) kind += " " + name;
    }
    return kind;
}

bool are_alike(const Line& first, const Line& second) {
    return first.kind == Line::Kind::Control && second.kind == Line::Kind::Control && kind_of(first) == kind_of(second);
}

std::vector<Run> runs_in(const std::vector<Line>& lines) {
    std::vector<Run> runs;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (at == 0 || !are_alike(lines[at - 1], lines[at])) runs.push_back({.start = at});
        runs.back().kept = ++runs.back().length;
    }
    for (Run& run : runs) {
        if (run.length > most_nameless && lines[run.start].text.empty()) run.kept = kept_of_nameless;
    }
    return runs;
}

Line fold_of(std::span<const Line> left_out) {
    const std::string& first = left_out.front().text;
    const std::string names = first.empty() ? ""
                                            : fmt::format(", from {} to {}", in_quotes(shorten(first, 40)),
                                                          in_quotes(shorten(left_out.back().text, 40)));
    return {.text = fmt::format("({} more like these{}. Aim at one by {}.)", left_out.size(), names,
                                first.empty() ? "its point" : "its name")};
}

}  // namespace

std::vector<Line> with_crowds_folded(const std::vector<Line>& lines,
                                     const std::function<std::size_t(const Line&)>& size_of, std::size_t budget) {
    std::vector<Run> runs = runs_in(lines);
    std::size_t size = 0;
    for (const Run& run : runs) {
        for (std::size_t at = 0; at < run.kept; ++at) size += size_of(lines[run.start + at]);
        if (run.kept < run.length) size += bytes_of_a_fold;
    }
    while (size > budget) {
        Run& longest = *std::ranges::max_element(runs, {}, &Run::kept);
        if (longest.kept <= fewest_kept) break;
        if (longest.kept == longest.length) size += bytes_of_a_fold;
        --longest.kept;
        size -= std::min(size, size_of(lines[longest.start + longest.kept - 1]));
    }

    std::vector<Line> folded;
    for (const auto& [start, length, kept] : runs) {
        const auto run = std::span(lines).subspan(start, length);
        std::ranges::copy(run.first(kept - 1), std::back_inserter(folded));
        if (kept < length) folded.push_back(fold_of(run.subspan(kept - 1, length - kept)));
        folded.push_back(run.back());
    }
    return folded;
}

}  // namespace browser_agent
