#include "base/lazy_library.h"

#include <dlfcn.h>

#include <string>

#include "base/error.h"

namespace browser_agent {

void* address_in(std::string_view library, const char* function) {
    // Never closed, as its functions are kept.
    void* handle = dlopen(std::string(library).c_str(), RTLD_LAZY);
    void* address = handle == nullptr ? nullptr : dlsym(handle, function);
    if (address == nullptr)
        throw Error(Code::BadInput, "Cannot load {}: {}. Install the package that has it.", library, dlerror());
    return address;
}

}  // namespace browser_agent
