// An owned file descriptor.
#pragma once

#include <string_view>
#include <utility>

namespace browser_agent {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    void close();
    void make_nonblocking() const;

private:
    int number_ = -1;
};

struct Pipe {
    // Both ends close on exec, so no other child keeps the pipe open.
    [[nodiscard]] static Pipe open();

    Descriptor reader;
    Descriptor writer;
};

// False, with errno set, if not everything could be written. Waits for room, also on a descriptor that does not block.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

}  // namespace browser_agent
