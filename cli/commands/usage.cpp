#include "agent/files/csv.h"
#include "agent/record/ledger.h"
#include "base/text.h"
#include "cli/invocation/command.h"
#include "cli/terminal/run_log.h"
#include "cli/terminal/terminal.h"

namespace browser_agent {
namespace {

Json spending_json(const Spending& spending) {
    Json json = spending.usage;
    json["runs"] = spending.runs;
    return json;
}

Json ledger_json(const Ledger& ledger, const std::string& by) {
    Json groups = Json::array();
    for (const auto& [key, spending] : ledger.groups) {
        groups.push_back({{by, key}});
        groups.back().update(spending_json(spending));
    }
    return {{"total", spending_json(ledger.total)}, {"by", by}, {"groups", groups}};
}

std::string ledger_csv(const Ledger& ledger, const std::string& by) {
    std::string text = by + ",runs,calls,inputTokens,cachedTokens,cacheWriteTokens,outputTokens,costUsd";
    for (const auto& [key, spending] : ledger.groups) {
        const Usage& usage = spending.usage;
        text += fmt::format("\n{},{},{},{},{},{},{},{}", csv_cell(key), spending.runs, usage.calls, usage.input_tokens,
                            usage.cached_tokens, usage.cache_write_tokens, usage.output_tokens,
                            usage.cost_usd ? fmt::format("{:.6f}", *usage.cost_usd) : "unknown");
    }
    return text;
}

std::string ledger_table(const Ledger& ledger, const std::string& by) {
    std::size_t width = 10;
    for (const auto& [key, spending] : ledger.groups) width = std::max(width, key.size());
    const auto row = [width](const auto&... cells) {
        return fmt::format("{1:<{0}} {2:>6} {3:>7} {4:>12} {5:>12} {6:>12} {7:>10} {8:>11}", width, cells...);
    };
    const auto spending_row = [&](const std::string& key, const Spending& spending) {
        const Usage& usage = spending.usage;
        return row(key.empty() ? "(none)" : key, spending.runs, usage.calls, usage.input_tokens, usage.cached_tokens,
                   usage.cache_write_tokens, usage.output_tokens, cost_text(usage.cost_usd));
    };
    std::vector<std::string> rows{row(by, "runs", "calls", "input", "cached", "cache-write", "output", "cost")};
    for (const auto& [key, spending] : ledger.groups) rows.push_back(spending_row(key, spending));
    rows.push_back(spending_row("total", ledger.total));
    return join(rows, "\n");
}

ExitStatus usage(const Invocation& invocation) {
    const std::string by = invocation.argument("--by", "day");
    const std::map<std::string, Grouping> groupings{
        {"day", Grouping::Day}, {"model", Grouping::Model}, {"name", Grouping::Name}};
    const Ledger ledger = read_ledger(invocation.options.output_dir, groupings.at(by), invocation.log);
    if (invocation.arguments.contains("--csv")) {
        print_result(ledger_csv(ledger, by));
    } else if (invocation.options.json) {
        print_json(ledger_json(ledger, by));
    } else {
        print_result(ledger_table(ledger, by));
    }
    return ExitStatus::Done;
}

}  // namespace

CommandSpec usage_command_spec() {
    return {
        .name = "usage",
        .summary = "Add up the tokens and cost of past runs.",
        .arguments = {{"--by", "day|model|name", "What to group by. (default: day)", false, {"day", "model", "name"}},
                      {"--csv", "", "Print CSV."}},
        .shown_options = {"outputDir", "json"},
        .examples = "  browser-agent usage --by model\n  browser-agent usage --by name --csv > costs.csv",
        .run = usage};
}

}  // namespace browser_agent
