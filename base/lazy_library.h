// C libraries that are loaded at their first call. With all that they bring along, they would take longer to load than
// a quick command such as `tab snapshot` takes to run.
#pragma once

#include <atomic>
#include <string_view>

namespace browser_agent {

// Loads the library if need be. Throws BadInput if it is not installed.
[[nodiscard]] void* address_in(std::string_view library, const char* function);

template <typename Function>
class LazyFunction {
public:
    constexpr LazyFunction(const std::string_view& library, const char* name) : library_(library), name_(name) {}

    // Calls go through this, and so keep the C function's own signature.
    operator Function*() const {
        if (address_ == nullptr) address_ = address_in(library_, name_);
        return reinterpret_cast<Function*>(address_.load());
    }

private:
    const std::string_view& library_;
    const char* name_;
    mutable std::atomic<void*> address_ = nullptr;
};

}  // namespace browser_agent

// Hides the C function within our namespace; one that is used without this fails to link. `library` is a name given to
// load_lazily in CMakeLists.txt.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here
#define LAZY_FUNCTION(library, name)                   \
    namespace embedded {                               \
    extern const std::string_view library##_soname;    \
    }                                                  \
    inline const LazyFunction<decltype(::name)> name { \
        embedded::library##_soname, #name              \
    }
// NOLINTEND(bugprone-macro-parentheses)
