#include "vision/capture/fonts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fontconfig/fontconfig.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <map>
#include <memory>
#include <span>

namespace browser_agent {
namespace {

constexpr std::string_view samples = "α я א ع क অ த ไ 한 あ ア 中 😀";

// Empty for what every font has, and for marks, signs and the private characters of icon fonts.
std::string script_of(UChar32 character) {
    if (u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION) != 0) return "emoji";
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(character, &status);
    const bool is_letter = u_isalpha(character) != 0 && script != USCRIPT_COMMON && script != USCRIPT_LATIN;
    return is_letter ? uscript_getName(script) : "";
}

}  // namespace

std::set<std::string> scripts_without_font(std::string_view text) {
    const auto decoded = icu::UnicodeString::fromUTF8(text);
    std::map<UChar32, std::string> lacking;
    for (int at = 0; at < decoded.length(); at = decoded.moveIndex32(at, 1)) {
        const UChar32 character = decoded.char32At(at);
        if (character < 0x100) continue;
        if (std::string script = script_of(character); !script.empty()) lacking.emplace(character, std::move(script));
    }
    if (lacking.empty()) return {};

    const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcConfigReference(nullptr), FcConfigDestroy);
    const FcFontSet* fonts = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
    if (fonts == nullptr) return {};
    for (const FcPattern* font : std::span(fonts->fonts, static_cast<std::size_t>(fonts->nfont))) {
        FcCharSet* drawn = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &drawn) != FcResultMatch) continue;
        std::erase_if(
            lacking, [&](const auto& each) { return FcCharSetHasChar(drawn, static_cast<FcChar32>(each.first)) != 0; });
    }
    std::set<std::string> scripts;
    for (const auto& [character, script] : lacking) scripts.insert(script);
    return scripts;
}

std::set<std::string> common_scripts_without_font() {
    return scripts_without_font(samples);
}

std::string missing_fonts_text(const std::set<std::string>& scripts) {
    std::set<std::string_view> packages;
    for (const std::string& script : scripts) {
        const bool is_cjk = script == "Han" || script == "Hiragana" || script == "Katakana" || script == "Hangul";
        if (script == "emoji") {
            packages.insert("fonts-noto-color-emoji");
        } else {
            packages.insert(is_cjk ? "fonts-noto-cjk" : "fonts-noto-core");
        }
    }
    return fmt::format(
        "This machine has no font for {}. Unless a page brings its own, pictures and PDFs show empty boxes for such "
        "text. Install one (Debian: apt install {}).",
        fmt::join(scripts, ", "), fmt::join(packages, " "));
}

}  // namespace browser_agent
