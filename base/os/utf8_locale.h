// Has the calling thread read text as UTF-8 for a while, which the user's locale need not.
#pragma once

#include <clocale>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include "base/os/native.h"

namespace browser_agent {

class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(before_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

private:
    locale_t utf8_ = newlocale(LC_CTYPE_MASK, utf8_locale_name(), nullptr);
    locale_t before_ = uselocale(utf8_);
};

}  // namespace browser_agent
