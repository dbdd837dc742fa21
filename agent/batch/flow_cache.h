// The flows that jobs learn and replay, one for each task template.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "agent/flow/lesson.h"
#include "base/cleanup.h"
#include "base/log.h"

namespace browser_agent {

struct FlowSettings {
    std::optional<Flow> given;
    bool learns = false;
    bool offline = false;        // Only a job that learns may call a model.
    bool is_frozen = false;      // The given flow learns nothing.
    std::filesystem::path file;  // Follows the given flow, or else the first that is learnt. May be empty.
    std::function<void(const Flow&)> on_learnt = [](const Flow&) {};

    [[nodiscard]] bool needs_model() const { return learns || !offline; }
};

// Any thread may call it.
class FlowCache {
public:
    // A job's use of the cache. While one learns, others with its template wait for this to end.
    struct Lease {
        std::shared_ptr<const Flow> flow;
        bool teaches = false;
        bool offline = false;
        Cleanup ending;
    };

    FlowCache(FlowSettings settings, Log log);

    // Throws Interrupted.
    [[nodiscard]] Lease acquire(const std::string& task, const std::stop_token& stop);
    void learn_from(const std::string& job_id, const std::string& task, const Lesson& lesson);

private:
    struct Entry {
        std::shared_ptr<const Flow> flow;
        bool is_learning = false;
        int tries = 0;
    };

    FlowSettings settings_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<std::string, Entry> entries_;
    std::optional<std::string> task_in_file_;
};

}  // namespace browser_agent
