#include "agent/batch/browser_pool.h"

#include <algorithm>

#include "base/error.h"
#include "base/os/native.h"

namespace browser_agent {
namespace {

constexpr Duration answer_limit = 10s;

std::size_t lasting_bytes_of(const Browser& browser, const Progress& progress) {
    std::size_t bytes = 0;
    for (const BrowserProcess& process : browser.processes(progress)) {
        if (!process.runs_pages) bytes += private_bytes_of(process.id);
    }
    return bytes;
}

}  // namespace

std::shared_ptr<Browser> BrowserPool::borrow(const Progress& progress) {
    // Held while a browser starts, so that the jobs which wait for one do not each start their own.
    const std::scoped_lock lock(mutex_);
    std::erase_if(members_, [&](const Member& member) { return is_worn_out(member, progress); });
    const auto jobs_now = [](const Member& member) { return member.browser.use_count() - 1; };
    auto chosen = std::ranges::min_element(members_, {}, jobs_now);
    if (chosen == members_.end() || jobs_now(*chosen) >= limits_.jobs_at_once)
        chosen = members_.insert(members_.end(), {std::make_shared<Browser>(options_, environment_, progress)});
    ++chosen->jobs_had;
    return chosen->browser;
}

void BrowserPool::retire(const std::shared_ptr<Browser>& browser) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(members_, [&](const Member& member) { return member.browser == browser; });
}

bool BrowserPool::is_worn_out(const Member& member, const Progress& progress) const {
    Browser& browser = *member.browser;
    if (!browser.is_alive() || member.jobs_had >= limits_.jobs_in_all) return true;
    try {
        return browser.capabilities().is_launched &&
               lasting_bytes_of(browser, progress.within(answer_limit)) > limits_.bytes;
    } catch (const Error& error) {
        return error.code() == Code::BrowserUnavailable || error.code() == Code::Timeout;
    }
}

}  // namespace browser_agent
