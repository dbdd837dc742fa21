#include "documents/office.h"

#include <algorithm>

#include "base/text.h"

namespace browser_agent::documents {

void transcribe_office(const Package& package, Transcript& transcript) {
    const auto relationships = package.relationships_of("");
    const auto main = std::ranges::find(relationships, "officeDocument", &Relationship::type);
    std::string root;
    if (main != relationships.end() && ascii_lower(main->part).ends_with(".xml")) {
        package.parse(main->part, {[&](std::string_view name, const Attributes&) {
                          if (root.empty()) root = name;
                      }});
    }
    if (root == "workbook") return transcribe_workbook(package, main->part, transcript);
    if (root == "document") return transcribe_word_document(package, main->part, transcript);
    throw unreadable("is a ZIP archive, and neither an XLSX nor a DOCX file. Look for another format");
}

}  // namespace browser_agent::documents
