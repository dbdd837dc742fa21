// A user's home folder, environment and flags, from which options are loaded.
#pragma once

#include "base/os/files.h"
#include "base/os/scratch_directory.h"
#include "config/load_options.h"

namespace browser_agent {

struct UserSetup {
    UserSetup() { environment.variables["HOME"] = home.path(); }

    // Returns the file's full path.
    fs::path write(const fs::path& name, std::string_view text) const {
        const fs::path path = home.path() / name;
        make_directories(path.parent_path());
        write_atomically(path, text, Readers::Anyone, Durability::Cached);
        return path;
    }

    [[nodiscard]] Options load() const { return load_options(gather_settings(sources, environment)); }

    [[nodiscard]] Options load_file(std::string_view text) {
        sources.file = write("given.json", text);
        return load();
    }

    ScratchDirectory home{fs::temp_directory_path()};
    Environment environment;
    OptionSources sources;
};

}  // namespace browser_agent
