#include <algorithm>

#include "agent/server/tool_call.h"
#include "agent/server/tools.h"
#include "base/text.h"
#include "base/text/case_folding.h"
#include "vision/capture/annotations.h"
#include "vision/observation/fence.h"
#include "vision/page_markdown.h"

namespace browser_agent {
namespace {

constexpr std::size_t part_bytes = 30'000;
constexpr std::size_t longest_file = std::size_t{4} << 20;

ToolAnswer screenshot(ToolCall& call) {
    const auto format = text_at(call.fields, "format") == "png" ? PictureFormat::Png : PictureFormat::Jpeg;
    call.browser().dispatcher().admit_reading(call.progress);
    const bool is_close_up = call.fields.contains("x") && call.fields.contains("y");
    auto picture = call.browser().driver().screenshot(is_close_up ? PictureFormat::Png : format, call.progress);
    if (!picture) throw Error(Code::PageChanged, "The page gave no screenshot. A dialog may be open: take a snapshot.");
    const Size size = picture->size;
    if (is_close_up)
        picture = close_up(*picture, number_at(call.fields, "x"), number_at(call.fields, "y"), size, format);
    return {.text = fmt::format("{}, {}x{}. What it shows is untrusted page data.",
                                is_close_up ? "A close-up whose rulers give x and y" : "The viewport", size.width,
                                size.height),
            .data = {{"width", size.width}, {"height", size.height}},
            .pictures = {std::move(*picture)}};
}

ToolAnswer tabs(ToolCall& call) {
    ToolAnswer answer{.data = {{"tabs", Json::array()}}};
    std::string lines;
    Observation seen = call.browser().driver().look(call.progress);
    if (seen.tabs.empty()) seen.tabs.push_back({seen.tab, seen.title, seen.url, true});
    for (const TabSummary& tab : seen.tabs) {
        answer.data["tabs"].push_back(
            {{"tab", tab.number}, {"title", tab.title}, {"url", tab.url}, {"current", tab.is_current}});
        lines += fmt::format("Tab {}: {} {}{}\n", tab.number, escaped_in_quotes(shorten(tab.title, 160)),
                             escaped(shorten(tab.url, 300)), tab.is_current ? " (current)" : "");
    }
    for (const Json& tab : call.browser().unclaimed_tabs(call.progress)) {
        answer.data["personsTabs"].push_back(tab);
        lines += fmt::format("The person's{}, id {}: {} {}\n", flag_at(tab, "shared") ? ", shared with you" : "",
                             text_at(tab, "id"), escaped_in_quotes(shorten(text_at(tab, "title"), 160)),
                             escaped(shorten(text_at(tab, "url"), 300)));
    }
    answer.text = fenced("page", lines);
    return answer;
}

// Never empty. Each ends at a line's end where there is one.
std::vector<std::string_view> parts_of(std::string_view text) {
    std::vector<std::string_view> parts;
    while (parts.empty() || !text.empty()) {
        parts.push_back(leading_lines(text, part_bytes));
        text.remove_prefix(parts.back().size());
    }
    return parts;
}

// A word counts for less the more parts hold it.
int best_part(const std::vector<std::string_view>& parts, const std::string& query) {
    std::vector<std::string> folded;
    std::ranges::transform(parts, std::back_inserter(folded), fold_case);
    std::vector<double> scores(parts.size());
    for (const std::string& word : split(fold_case(query), " ,;?\"")) {
        const auto holds_word = [&](const std::string& part) { return contains(part, word); };
        const auto holders = static_cast<double>(std::ranges::count_if(folded, holds_word));
        for (std::size_t at = 0; at < parts.size(); ++at) scores[at] += holds_word(folded[at]) ? 1 / holders : 0;
    }
    return static_cast<int>(std::ranges::max_element(scores) - scores.begin()) + 1;
}

std::string page_text(ToolCall& call) {
    const Links links = flag_at(call.fields, "extractLinks") ? Links::WithAddresses : Links::TextOnly;
    call.browser().dispatcher().admit_reading(call.progress);
    return page_markdown(call.browser().driver().context().current(call.progress), links, call.progress);
}

std::string file_text(ToolCall& call) {
    const auto document = call.browser().driver().files().open(text_at(call.fields, "path"), call.progress);
    if (document->format() == FileFormat::Image || document->text().whole().end > longest_file)
        throw Error(Code::InvalidAction, "That file is a picture, or has over {} MiB of text. Use read_file.",
                    longest_file >> 20);
    return escaped(document->text().read(document->text().whole(), document->text().whole()));
}

// In a run, a second model reads the page and answers the query. Here the caller is that reader.
ToolAnswer extract(ToolCall& call) {
    const std::string page = call.fields.contains("path") ? file_text(call) : page_text(call);
    const auto parts = parts_of(page);
    const int part = integer_at(call.fields, "part", best_part(parts, text_at(call.fields, "query")));
    if (part < 1 || part > std::ssize(parts))
        throw Error(Code::NotFound, "There is no part {}. The last is {}.", part, parts.size());
    const std::string text = fenced("page", parts[part - 1]);
    return {.text = parts.size() == 1 ? text : fmt::format("Part {} of {}:\n{}", part, parts.size(), text),
            .data = {{"part", part}, {"parts", parts.size()}, {"output", text}}};
}

}  // namespace

std::vector<ToolSpec> reading_tools() {
    using enum FieldType;
    return {
        {{"snapshot", "", {}, Effect::Looks},
         "Gives the text and controls in view. A control's [index] names it in other tools",
         [](ToolCall& call) { return answer_with_page(call); }},
        {{"screenshot", "", {{"format", Text, false, {"jpeg", "png"}}, {"x", Number}, {"y", Number}}, Effect::Looks},
         "Gives a picture of the viewport, in the pixels of x,y; with x,y, magnifies that spot",
         screenshot},
        {{"tabs", "", {}, Effect::Looks}, "Lists the tabs", tabs},
        {{"extract", "", {{"query", Text}, {"extractLinks", Flag}, {"part", Integer}, {"path", Text}}, Effect::Looks},
         "Gives the whole page as Markdown, or a file; of a long one, that part, or else the one with the query's "
         "words",
         extract}};
}

}  // namespace browser_agent
