// The text of a PDF, laid out as on its pages, and pictures of the pages whose text does not tell what they show.
#pragma once

#include <string>
#include <vector>

#include "base/size.h"
#include "documents/transcript.h"

namespace browser_agent::documents {

void transcribe_pdf(const std::string& path, Transcript& transcript);

// Writes the page, which counts from 1, as a JPEG.
Size draw_pdf_page(const std::string& path, int number, const std::string& output);

// What it holds beside its pages: its properties and attached files.
[[nodiscard]] std::vector<std::string> pdf_extras(const std::string& path);

}  // namespace browser_agent::documents
