#include "agent/code_mode/sandbox.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "agent/code_mode/limits.h"

namespace browser_agent::code_mode {
namespace {

constexpr std::size_t most_warm_pages = 2;
// For the young objects, the worker's thread and the messages, beside the heap.
constexpr std::size_t renderer_allowance = 2 * limits::heap_bytes;

// What it takes to find the browser, its libraries and a temporary folder.
constexpr std::array inherited_variables{"PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "CHROME_DEVEL_SANDBOX"};

}  // namespace

Sandbox::Sandbox(const Options& options, const Environment& environment) {
    options_.browser_path = options.browser_path;
    options_.browser_args = {fmt::format("--js-flags=--max-old-space-size={}", limits::heap_bytes / limits::mebibyte)};
    // Where the system does not allow Chromium's own sandbox, no browser starts without this.
    if (std::ranges::count(options.browser_args, "--no-sandbox") > 0)
        options_.browser_args.emplace_back("--no-sandbox");
    // A second wall, behind the worker's content security policy.
    options_.domain_rules.prohibited = {DomainPattern::parse("*")};
    for (const char* name : inherited_variables) {
        if (const auto value = environment.get(name)) environment_.variables[name] = *value;
    }
}

std::unique_ptr<SandboxPage> Sandbox::take_page(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    while (!warm_pages_.empty()) {
        auto page = std::move(warm_pages_.back());
        warm_pages_.pop_back();
        if (page->is_fit()) return page;
    }
    if (!browser_ || !browser_->is_alive()) browser_ = std::make_shared<Browser>(options_, environment_, progress);
    auto page = std::make_unique<SandboxPage>(browser_, options_, progress);
    cap_new_renderers(*page, progress);
    return page;
}

void Sandbox::give_back(std::unique_ptr<SandboxPage> page) {
    page->stop();
    const std::scoped_lock lock(mutex_);
    if (warm_pages_.size() < most_warm_pages) warm_pages_.push_back(std::move(page));
}

// The browser does not say which process runs a page, but pages are made one at a time.
void Sandbox::cap_new_renderers(SandboxPage& page, const Progress& progress) {
    const auto processes = browser_->processes(progress);
    const std::set<pid_t> known = std::exchange(renderers_, {});
    for (const auto& [id, runs_pages] : processes) {
        if (!runs_pages) continue;
        renderers_.insert(id);
        if (known.contains(id)) continue;
        if (const auto cap = MemoryCap::put_on(id, browser_->process_id().value(), renderer_allowance))
            page.add_cap(*cap);
    }
}

}  // namespace browser_agent::code_mode
