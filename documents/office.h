// XLSX and DOCX files as text, with their tables as CSV.
#pragma once

#include <string>

#include "documents/package.h"
#include "documents/transcript.h"

namespace browser_agent::documents {

// Goes by what the package holds, and not by the file's name.
void transcribe_office(const Package& package, Transcript& transcript);

// `main_part` is the workbook, or the document.
void transcribe_workbook(const Package& package, const std::string& main_part, Transcript& transcript);
void transcribe_word_document(const Package& package, const std::string& main_part, Transcript& transcript);

}  // namespace browser_agent::documents
