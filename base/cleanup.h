// Work that is done at the end of a scope, or whenever the last owner of a value lets go of it.
#pragma once

#include <memory>
#include <utility>

namespace browser_agent {

using Cleanup = std::shared_ptr<void>;

// `work` must not throw.
template <typename Work>
[[nodiscard]] Cleanup on_release(Work work) {
    return {nullptr, [work = std::move(work)](void*) mutable { work(); }};
}

}  // namespace browser_agent
