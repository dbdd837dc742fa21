// The functions of Fontconfig and FreeType that we use.
#pragma once

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>

#include "base/lazy_library.h"

namespace browser_agent {

// NOLINTBEGIN(readability-identifier-naming): the libraries chose these names
LAZY_FUNCTION(fontconfig, FcCharSetCopy);
LAZY_FUNCTION(fontconfig, FcCharSetDestroy);
LAZY_FUNCTION(fontconfig, FcCharSetHasChar);
LAZY_FUNCTION(fontconfig, FcConfigDestroy);
LAZY_FUNCTION(fontconfig, FcConfigSubstitute);
LAZY_FUNCTION(fontconfig, FcDefaultSubstitute);
LAZY_FUNCTION(fontconfig, FcFontSetDestroy);
LAZY_FUNCTION(fontconfig, FcFontSort);
LAZY_FUNCTION(fontconfig, FcInitLoadConfigAndFonts);
LAZY_FUNCTION(fontconfig, FcNameParse);
LAZY_FUNCTION(fontconfig, FcPatternDestroy);
LAZY_FUNCTION(fontconfig, FcPatternGetBool);
LAZY_FUNCTION(fontconfig, FcPatternGetCharSet);
LAZY_FUNCTION(fontconfig, FcPatternGetInteger);
LAZY_FUNCTION(fontconfig, FcPatternGetString);
LAZY_FUNCTION(fontconfig, FcUtf8ToUcs4);

LAZY_FUNCTION(freetype, FT_Done_Face);
LAZY_FUNCTION(freetype, FT_Done_FreeType);
LAZY_FUNCTION(freetype, FT_Init_FreeType);
LAZY_FUNCTION(freetype, FT_Load_Char);
LAZY_FUNCTION(freetype, FT_New_Face);
LAZY_FUNCTION(freetype, FT_Set_Pixel_Sizes);
// NOLINTEND(readability-identifier-naming)

}  // namespace browser_agent
