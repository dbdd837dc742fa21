// A run's files in a scratch folder, without a browser.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "agent/files/run_files.h"
#include "base/text.h"

namespace browser_agent::testing {

struct Filing {
    void download(const std::string& name, std::string_view bytes) const {
        make_directories(folder.path() / "downloads");
        write_atomically(folder.path() / "downloads" / name, bytes, Readers::Anyone, Durability::Cached);
    }
    void add_secret(const std::string& value) {
        secrets = Secrets({{"password", value, {DomainPattern::parse("shop.example")}}}, std::nullopt);
    }
    std::string text_of(const std::string& name, std::size_t part_bytes = 1000, const std::string& encoding = "") {
        const auto document = files.open(name, progress, encoding);
        std::string text;
        for (const Document::Part& part : document->parts(part_bytes)) text += document->text_of(part);
        return text;
    }
    // "CODE: message", or "ok".
    template <typename Work>
    static std::string refusal_of(Work work) {
        try {
            std::ignore = work();
            return "ok";
        } catch (const Error& error) {
            return fmt::format("{}: {}", code_name(error.code()), error.what());
        }
    }

    Environment environment = Environment::of_this_process();
    ScratchDirectory folder{environment.temporary_directory()};
    std::vector<std::string> offered;
    Secrets secrets;
    Progress progress{5min};
    RunFiles files{RunFiles::Folders::in(folder.path()), offered, secrets, environment};
};

}  // namespace browser_agent::testing
