#include <doctest/doctest.h>

#include <iterator>

#include "base/os/files.h"
#include "tests/fuzz/targets.h"

namespace browser_agent::fuzz {
namespace {

TEST_CASE("fuzz: each target's properties hold for its seeds and for what the fuzzer has found") {
    const fs::path corpus = fs::path(PROJECT_ROOT) / "tests/fuzz/corpus";
    CHECK(std::distance(fs::directory_iterator(corpus), {}) == std::ssize(all_targets()));
    for (const Target& target : all_targets()) {
        for (const fs::path& file : fs::directory_iterator(corpus / target.name)) {
            INFO(file.string());
            CHECK_NOTHROW(target.check(read_file(file)));
        }
    }
}

}  // namespace
}  // namespace browser_agent::fuzz
