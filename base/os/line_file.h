// A file that grows by whole lines, each in one write, so that readers and other writers see no halves.
#pragma once

#include <string>
#include <string_view>

#include "base/os/files.h"

namespace browser_agent {

// Everything throws FileSystem, naming the path.
class LineFile {
public:
    // Creates it if there is none. `durability` is that of its name.
    explicit LineFile(fs::path path, Durability durability = Durability::Synced);

    [[nodiscard]] const fs::path& path() const { return path_; }
    // False if another process has the lock. It lasts as long as this object, and no longer than the process.
    [[nodiscard]] bool try_lock() const;

    // Whole or not at all. `lines` has its line ends.
    void append(std::string_view lines, Durability durability = Durability::Synced) const;
    void cut_at(std::size_t length) const;
    // Syncs it, and puts it in the place of another file.
    void replace(const fs::path& other);

private:
    void require(bool succeeded) const;
    void sync_name() const;

    fs::path path_;
    Descriptor file_;
};

}  // namespace browser_agent
