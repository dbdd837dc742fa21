// The browser's notices in sentences, for the model.
#pragma once

#include <string>

#include "cdp/notice.h"

namespace browser_agent {

[[nodiscard]] std::string notice_text(const Notice& facts);

}  // namespace browser_agent
