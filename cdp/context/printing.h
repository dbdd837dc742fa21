// Makes a PDF of a printout, which is a copy of a document from cdp/page/prompts/printout.js.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cdp/context/parts.h"

namespace browser_agent {

// Its text passes the context's filter first, and a field that holds one of `private_values` is left empty.
[[nodiscard]] std::string pdf_of_printout(ContextParts& context, const Json& printout,
                                          const std::vector<std::string>& private_values, const Progress& progress);

// The parameters of Page.printToPDF, and the file in its answer.
[[nodiscard]] Json print_settings();
[[nodiscard]] std::string pdf_in(const Json& answer);

// Among the downloads, under the title. Throws as Downloads::add does.
std::filesystem::path keep_pdf(ContextParts& context, const std::string& title, std::string_view pdf);

}  // namespace browser_agent
