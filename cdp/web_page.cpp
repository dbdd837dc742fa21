#include "cdp/web_page.h"

#include "base/error.h"
#include "base/net/url.h"

namespace browser_agent {

void require_web_page(const Frame& frame) {
    const std::string scheme = scheme_of(frame.url);
    const bool is_made_by_page = scheme.empty() || scheme == "about" || scheme == "blob" || scheme == "data";
    if (!frame.parent_id.empty() || is_web_scheme(scheme) || is_made_by_page) return;
    throw Error(Code::NotPermitted, "This tab shows a file or a page of the browser's own. Go to a web page.");
}

}  // namespace browser_agent
