// Comparing what people and pages write, whatever its letter case. Protocol words and host names take ascii_lower.
#pragma once

#include <string>
#include <string_view>

namespace browser_agent {

// The same for texts that differ only in letter case or in how their accents are encoded. It is for comparing and not
// for showing, and its length may differ: "Maß" becomes "mass". Bytes that are not UTF-8 stay as they are.
// foldCase in vision/page/text/matching.js does this for page scripts.
[[nodiscard]] std::string fold_case(std::string_view text);

}  // namespace browser_agent
