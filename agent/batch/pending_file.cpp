#include "agent/batch/pending_file.h"

#include <fstream>

#include "base/error.h"
#include "base/json.h"

namespace browser_agent {
namespace {

constexpr int format_version = 1;

std::string note(std::string_view key, const Json& value) {
    return to_text({{key, value}}) + '\n';
}

}  // namespace

PendingFile::PendingFile(const fs::path& results) : file_(fs::weakly_canonical(results).concat(".pending")) {
    if (!file_.try_lock()) {
        throw Error(Code::BadInput, "Another batch is writing {}. Wait for it, or give each its own --results.",
                    results.string());
    }
    load();
    // The line end parts what follows from a torn note.
    file_.append('\n' + note("version", format_version), Durability::Cached);
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (is_empty()) fs::remove(file_.path(), ignored);
}

void PendingFile::clear() {
    file_.cut_at(0);
    file_.append(note("version", format_version));
    started_.clear();
    retried_.clear();
    queued_as_.clear();
}

void PendingFile::add(const std::vector<Job>& jobs) {
    std::string notes;
    for (const Job& job : jobs) {
        if (!started_.emplace(job.id, job.fingerprint).second) continue;
        notes += to_text({{"started", job.id}, {"fingerprint", job.fingerprint}}) + '\n';
    }
    if (!notes.empty()) file_.append(notes);
}

void PendingFile::remove(const std::string& id) {
    // If this note is lost, a job is only doubted without need.
    if (started_.erase(id) > 0) file_.append(note("ended", id), Durability::Cached);
}

void PendingFile::add_retried(const std::vector<std::string>& ids) {
    std::string notes;
    for (const std::string& id : ids) {
        if (retried_.insert(id).second) notes += note("retried", id);
    }
    if (!notes.empty()) file_.append(notes);
}

void PendingFile::settle(const std::string& id) {
    remove(id);
    if (retried_.erase(id) > 0) file_.append(note("settled", id), Durability::Cached);
}

void PendingFile::set_queued_as(const std::string& name) {
    file_.append(note("queuedAs", name));
    queued_as_ = name;
}

void PendingFile::load() {
    std::ifstream lines(file_.path());
    for (std::string line; std::getline(lines, line);) {
        const Json noted = parse_json(line).value_or(nullptr);
        if (integer_at(noted, "version") > format_version) {
            throw Error(Code::BadInput, "{} is from a newer browser-agent. Resume the batch with that one.",
                        file_.path().string());
        }
        if (noted.contains("started")) started_[text_at(noted, "started")] = text_at(noted, "fingerprint");
        if (noted.contains("ended")) started_.erase(text_at(noted, "ended"));
        if (noted.contains("retried")) retried_.insert(text_at(noted, "retried"));
        if (noted.contains("settled")) retried_.erase(text_at(noted, "settled"));
        queued_as_ = text_at(noted, "queuedAs", queued_as_);
    }
}

}  // namespace browser_agent
