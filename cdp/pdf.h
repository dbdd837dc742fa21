// Saves a tab as a PDF among its context's downloads.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cdp/context.h"

namespace browser_agent {

// An empty `name` stands for the page's title. With `private_values`, a copy of the page is printed, which lacks them
// and has passed the tab's filter. Without, the page itself is.
std::filesystem::path save_as_pdf(Context& context, const std::shared_ptr<Page>& tab, const std::string& name,
                                  const std::optional<std::vector<std::string>>& private_values,
                                  const Progress& progress);

}  // namespace browser_agent
