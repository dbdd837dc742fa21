#include "base/os/files.h"

#include "base/os/line_file.h"
#include "base/os/scratch_directory.h"
#include "tests/base/failure.h"

namespace browser_agent {
namespace {

using namespace std::string_view_literals;

TEST_CASE("files: text is read as UTF-8 if it is that, or has a byte order mark") {
    const ScratchDirectory folder(fs::temp_directory_path());
    const fs::path path = folder.path() / "text";
    for (const auto saved : {"é€"sv, "\xEF\xBB\xBFé€"sv, "\xFF\xFE\xE9\0\xAC\x20"sv, "\xFE\xFF\0\xE9\x20\xAC"sv}) {
        write_atomically(path, saved);
        CHECK(read_text_file(path) == "é€");
    }
    write_atomically(path, "\xFF\xFE\xE9");
    CHECK_FAILS(read_text_file(path), "text:1: this line is not UTF-16LE text");
}

TEST_CASE("files: what cannot be read is named") {
    const ScratchDirectory folder(fs::temp_directory_path());
    CHECK_FAILS(read_file(folder.path() / "absent"), "absent: No such file");
    CHECK_FAILS(read_file(folder.path()), "Is a directory");
    write_atomically(folder.path() / "huge", "");
    fs::resize_file(folder.path() / "huge", max_file_bytes + 1);
    CHECK_FAILS(read_file(folder.path() / "huge"), "larger than the limit");
}

TEST_CASE("files: an atomic write replaces the contents, closes a private file to others, and leaves no draft") {
    const ScratchDirectory folder(fs::temp_directory_path());
    const fs::path path = folder.path() / "file";
    write_atomically(path, "the longer first");
    fs::permissions(path, fs::perms(0644));
    write_atomically(path, "second", Readers::OwnerOnly);
    CHECK(read_file(path) == "second");
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    make_directories(folder.path() / "folder");
    CHECK_FAILS(write_atomically(folder.path() / "folder", "text"), "FILE_SYSTEM");
    CHECK_FAILS(make_directories(path / "below"), "FILE_SYSTEM");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("files: two writers append to one file") {
    const ScratchDirectory folder(fs::temp_directory_path());
    const LineFile first(folder.path() / "lines");
    const LineFile second(folder.path() / "lines");
    first.append("a\n");
    second.append("b\n");
    first.append("c\n");
    CHECK(read_file(folder.path() / "lines") == "a\nb\nc\n");
}

TEST_CASE("scratch directory: it is private, and goes with its owner") {
    fs::path path;
    {
        const ScratchDirectory folder(fs::temp_directory_path());
        path = folder.path();
        make_directories(path / "a/b");
        CHECK(fs::status(path).permissions() == fs::perms::owner_all);
        CHECK_FAILS(ScratchDirectory(path / "absent").path(), "TMPDIR");
    }
    CHECK_FALSE(fs::exists(path));
}

TEST_CASE("scratch directory: a new one sweeps away abandoned ones only") {
    const ScratchDirectory parent(fs::temp_directory_path());
    const ScratchDirectory in_use(parent.path());
    make_directories(parent.path() / "browser-agent-0123abcd.tmp/profile");
    make_directories(parent.path() / "browser-agent-notes/kept");
    fs::create_directory_symlink("browser-agent-notes", parent.path() / "browser-agent-4567abcd.tmp");
    const ScratchDirectory next(parent.path());
    CHECK_FALSE(fs::exists(parent.path() / "browser-agent-0123abcd.tmp"));
    CHECK(fs::exists(in_use.path()));
    CHECK(fs::exists(parent.path() / "browser-agent-notes/kept"));
}

}  // namespace
}  // namespace browser_agent
