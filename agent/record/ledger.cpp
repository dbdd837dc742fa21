#include "agent/record/ledger.h"

#include <fstream>
#include <set>

#include "agent/record/run_result.h"
#include "base/os/files.h"

namespace browser_agent {
namespace {

void add_run(const fs::path& events, Grouping grouping, Ledger& ledger, const Log& log) {
    std::ifstream file(events);
    std::string line;
    std::getline(file, line);
    const Json start = parse_json(line).value_or(nullptr);
    if (text_at(start, "type") != "run_start" || integer_at(start, "version") > run_format_version) {
        log.warn("Left out {}: it is damaged, or from a newer browser-agent.", events.string());
        return;
    }
    const auto group_of = [&](const Json& event) {
        if (grouping == Grouping::Model) return text_at(event, "model");
        return grouping == Grouping::Day ? text_at(start, "startedAt").substr(0, 10) : text_at(start, "name");
    };
    std::set<std::string> groups;
    while (std::getline(file, line)) {
        const auto event = parse_json(line);
        if (!event) log.warn("Left out a damaged line of {}.", events.string());
        if (!event || text_at(*event, "type") != "model_call") continue;
        const auto usage = member(*event, "usage").get<Usage>();
        ledger.total.usage += usage;
        ledger.groups[*groups.insert(group_of(*event)).first].usage += usage;
    }
    if (groups.empty()) groups.insert(group_of(start));
    for (const std::string& group : groups) ++ledger.groups[group].runs;
    ++ledger.total.runs;
}

}  // namespace

Ledger read_ledger(const fs::path& output_dir, Grouping grouping, const Log& log) {
    Ledger ledger;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(output_dir, error)) {
        std::error_code absent;
        if (const auto events = entry.path() / "events.jsonl"; fs::exists(events, absent))
            add_run(events, grouping, ledger, log);
    }
    if (error)
        log.warn("Found no runs in {}: {}. Give --output-dir if they are elsewhere.", output_dir.string(),
                 error.message());
    return ledger;
}

}  // namespace browser_agent
