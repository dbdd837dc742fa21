#include "vision/video/typeface.h"

#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/text.h"
#include "vision/video/lazy_fonts.h"

namespace browser_agent {
namespace {

constexpr const char* wanted_families = "Inter,Noto Sans,Liberation Sans,sans-serif";
constexpr std::size_t most_cached_glyphs = 1000;
constexpr FcChar32 replacement_character = 0xFFFD;

template <const auto& Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};

template <typename Type, const auto& Release>
using Owned = std::unique_ptr<Type, Releaser<Release>>;

struct Glyph {
    int left = 0;
    int top = 0;  // Above the baseline.
    Size size;
    double advance = 0;
    std::vector<std::uint8_t> coverage;
};

struct Font {
    std::string file;
    int index = 0;
    Owned<FcCharSet, FcCharSetDestroy> characters;
    Owned<FT_FaceRec, FT_Done_Face> face;  // Once it has been needed.
};

// The best first. Fonts of coloured pictures are left out.
std::vector<Font> system_fonts() {
    const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    const Owned<FcPattern, FcPatternDestroy> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(wanted_families)));
    if (!config || !wanted) return {};
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Owned<FcFontSet, FcFontSetDestroy> sorted(FcFontSort(config.get(), wanted.get(), FcTrue, nullptr, &result));

    std::vector<Font> fonts;
    for (int rank = 0; sorted && rank < sorted->nfont; ++rank) {
        const FcPattern* font = sorted->fonts[rank];
        FcChar8* file = nullptr;
        FcCharSet* characters = nullptr;
        FcBool has_outlines = FcFalse;
        FcBool has_colours = FcFalse;
        int index = 0;
        FcPatternGetString(font, FC_FILE, 0, &file);
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
        FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
        FcPatternGetBool(font, FC_COLOR, 0, &has_colours);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        if (file == nullptr || characters == nullptr || has_outlines == FcFalse || has_colours != FcFalse) continue;
        fonts.push_back({reinterpret_cast<const char*>(file), index});
        fonts.back().characters.reset(FcCharSetCopy(characters));
    }
    return fonts;
}

FcChar32 code_point(std::string_view character) {
    FcChar32 code = 0;
    const auto* bytes = reinterpret_cast<const FcChar8*>(character.data());
    return FcUtf8ToUcs4(bytes, &code, static_cast<int>(character.size())) > 0 ? code : replacement_character;
}

std::optional<Glyph> rendered(FT_Face face, FcChar32 code) {
    if (FT_Load_Char(face, code, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) return std::nullopt;
    const FT_Bitmap& image = face->glyph->bitmap;
    Glyph glyph{face->glyph->bitmap_left,
                face->glyph->bitmap_top,
                {static_cast<int>(image.width), static_cast<int>(image.rows)},
                static_cast<double>(face->glyph->linearHoriAdvance) / 65536};
    for (std::ptrdiff_t row = 0; row < glyph.size.height; ++row) {
        const unsigned char* start = image.buffer + row * image.pitch;
        glyph.coverage.insert(glyph.coverage.end(), start, start + image.width);
    }
    return glyph;
}

}  // namespace

class Typeface::Glyphs {
public:
    explicit Glyphs(int pixel_size) : pixel_size_(pixel_size) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) return;
        library_.reset(library);
        fonts_ = system_fonts();
    }

    // Until the next call.
    const Glyph& of(std::string_view character) {
        const FcChar32 code = code_point(character);
        if (const auto known = cache_.find(code); known != cache_.end()) return known->second;
        if (cache_.size() >= most_cached_glyphs) cache_.clear();
        auto glyph = from_any_font(code);
        if (!glyph) glyph = from_any_font(replacement_character);
        return cache_[code] = std::move(glyph).value_or(Glyph());
    }

private:
    std::optional<Glyph> from_any_font(FcChar32 code) {
        for (Font& font : fonts_) {
            if (FcCharSetHasChar(font.characters.get(), code) == FcFalse) continue;
            if (!font.face) {
                FT_Face face = nullptr;
                if (FT_New_Face(library_.get(), font.file.c_str(), font.index, &face) != 0) continue;
                font.face.reset(face);
                FT_Set_Pixel_Sizes(face, 0, pixel_size_);
            }
            if (auto glyph = rendered(font.face.get(), code)) return glyph;
        }
        return std::nullopt;
    }

    int pixel_size_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
    std::vector<Font> fonts_;
    std::map<FcChar32, Glyph> cache_;
};

std::optional<Typeface> Typeface::of_system(int pixel_size) {
    const Typeface typeface(std::make_shared<Glyphs>(pixel_size));
    return typeface.width_of("a") > 0 ? std::optional(typeface) : std::nullopt;
}

double Typeface::width_of(std::string_view text) const {
    double width = 0;
    for (const auto character : characters(text)) width += glyphs_->of(character).advance;
    return width;
}

void Typeface::draw(Bitmap& bitmap, std::string_view text, double left, int baseline, Colour colour) const {
    for (const auto character : characters(text)) {
        const Glyph& glyph = glyphs_->of(character);
        // Each pixel is shared between two, so that letters keep their fractional places and are spaced evenly.
        const int start = static_cast<int>(std::floor(left)) + glyph.left;
        const double spill = left - std::floor(left);
        for (int row = 0; row < glyph.size.height; ++row) {
            double previous = 0;
            for (int column = 0; column <= glyph.size.width; ++column) {
                const double own =
                    column < glyph.size.width ? glyph.coverage[row * glyph.size.width + column] / 255.0 : 0;
                bitmap.blend(start + column, baseline - glyph.top + row, colour, std::lerp(own, previous, spill));
                previous = own;
            }
        }
        left += glyph.advance;
    }
}

}  // namespace browser_agent
