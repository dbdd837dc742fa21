#include "base/text/case_folding.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>

#include <stdexcept>

#include "base/text.h"

namespace browser_agent {
namespace {

// It fails only without memory or without its own data.
void require_success(UErrorCode status) {
    if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed with ") + u_errorName(status));
}

std::string normalised(const std::string& text, UNormalization2Mode mode) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normaliser = icu::Normalizer2::getInstance(nullptr, "nfc", mode, status);
    require_success(status);
    std::string result;
    icu::StringByteSink sink(&result);
    normaliser->normalizeUTF8(0, text, sink, nullptr, status);
    require_success(status);
    return result;
}

}  // namespace

// Unicode's canonical caseless form. The compatibility forms would go too far: they take "10²" for "102".
std::string fold_case(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string folded;
    icu::StringByteSink sink(&folded);
    icu::CaseMap::utf8Fold(0, normalised(std::string(text), UNORM2_DECOMPOSE), sink, nullptr, status);
    require_success(status);
    // Turkish pairs I with ı and İ with i. The text's language is unknown, so all four count as one letter.
    folded = replace_all(replace_all(folded, "ı", "i"), "i\u0307", "i");
    // Composed, so that "cafe" is not found at the start of "café".
    return normalised(folded, UNORM2_COMPOSE);
}

}  // namespace browser_agent
