// A limit on the size of files stands in for a full disk: both take the start of a write and refuse the rest.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>
#include <memory>
#include <string>

#include "base/os/descriptor.h"
#include "base/os/files.h"
#include "base/os/line_file.h"
#include "base/os/scratch_directory.h"
#include "tests/base/failure.h"
#include "vision/video/webm_file.h"

namespace browser_agent {
namespace {

template <typename Operation>
std::string failure_with_room_for(rlim_t bytes, Operation operation) {
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const std::shared_ptr<void> at_end(nullptr, [before, handler = std::signal(SIGXFSZ, SIG_IGN)](void*) {
        setrlimit(RLIMIT_FSIZE, &before);
        std::signal(SIGXFSZ, handler);
    });
    const rlimit small{bytes, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    return failure_of(operation);
}

struct SmallDisk {
    ScratchDirectory folder{fs::temp_directory_path()};
    fs::path path = folder.path() / "file";
    std::string too_much = std::string(2000, 'x');
};

}  // namespace

TEST_CASE_FIXTURE(SmallDisk, "full disk: a line that does not fit leaves no part of itself") {
    const LineFile file(path);
    file.append("first\n");
    CHECK(contains(failure_with_room_for(1000, [&] { file.append(too_much); }), "File too large"));
    file.append("third\n");
    CHECK(read_file(path) == "first\nthird\n");
}

TEST_CASE_FIXTURE(SmallDisk, "full disk: a video ends with its last whole frame") {
    WebmFile video(path, {320, 320});
    video.add({"frame", 0s, 1s, true});
    const std::string whole = read_file(path);
    CHECK(contains(failure_with_room_for(1000, [&] { video.add({too_much, 1s, 1s}); }), "File too large"));
    CHECK(read_file(path) == whole);
}

TEST_CASE("a write to a full pipe that does not block waits for room") {
    Pipe pipe = Pipe::open();
    pipe.writer.make_nonblocking();
    const std::string text(4 << 20, 'x');
    auto written = std::async(std::launch::async, [&] {
        const Descriptor writer = std::move(pipe.writer);
        return write_all(writer.number(), text);
    });
    std::size_t received = 0;
    std::array<char, 512> block{};
    for (ssize_t count = 0; (count = read(pipe.reader.number(), block.data(), block.size())) > 0;) received += count;
    CHECK(written.get());
    CHECK(received == text.size());
}

}  // namespace browser_agent
