#include "tests/fuzz/samples.h"

#include <fmt/format.h>
#include <zip.h>

#include <memory>

namespace browser_agent::samples {
namespace {

std::string relationship(std::string_view id, std::string_view type, std::string_view target) {
    return fmt::format(R"(<Relationship Id="{}" Type="http://schemas.example/{}" Target="{}"/>)", id, type, target);
}

std::string element(std::string_view name, std::string_view content) {
    return fmt::format("<{0}>{1}</{0}>", name, content);
}

}  // namespace

std::string zip_of(const Parts& parts) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(memory.get());
    zip_t* const archive = zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
    zip_stat_t status;
    zip_source_stat(memory.get(), &status);
    std::string bytes(status.size, '\0');
    zip_source_open(memory.get());
    zip_source_read(memory.get(), bytes.data(), bytes.size());
    zip_source_close(memory.get());
    return bytes;
}

std::string xlsx_of(const Workbook& workbook) {
    Parts parts{{"_rels/.rels", element("Relationships", relationship("a", "officeDocument", "xl/workbook.xml"))},
                {"xl/strings.xml", element("sst", workbook.strings)},
                {"xl/styles.xml", element("styleSheet", workbook.styles)}};
    std::string links =
        relationship("s", "sharedStrings", "strings.xml") + relationship("t", "styles", "/xl/styles.xml");
    std::string sheets;
    for (const auto& [name, rows] : workbook.sheets) {
        const std::string file = fmt::format("sheet{}.xml", parts.size());
        parts["xl/" + file] = element("worksheet", element("sheetData", rows));
        links += relationship(file, "worksheet", file);
        sheets += fmt::format(R"(<sheet name="{}" r:id="{}" state="{}"/>)", name, file,
                              name.starts_with('_') ? "hidden" : "visible");
    }
    parts["xl/workbook.xml"] = element("workbook", workbook.settings + element("sheets", sheets));
    parts["xl/_rels/workbook.xml.rels"] = element("Relationships", links);
    return zip_of(parts);
}

std::string docx_of(std::string_view body, std::string_view footnotes) {
    return zip_of(
        {{"_rels/.rels", element("Relationships", relationship("a", "officeDocument", "word/document.xml"))},
         {"word/_rels/document.xml.rels", element("Relationships", relationship("f", "footnotes", "notes.xml"))},
         {"word/notes.xml", element("w:footnotes", footnotes)},
         {"word/document.xml", element("w:document", element("w:body", body))}});
}

std::string pdf_of(const std::vector<std::string>& pages) {
    std::vector<std::string> objects{"<</Type/Catalog/Pages 2 0 R>>", "",
                                     "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
    std::string kids;
    for (const std::string& page : pages) {
        objects.push_back(fmt::format("<</Length {}>>stream\n{}\nendstream", page.size(), page));
        objects.push_back(fmt::format(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F1 3 0 R>>>>/Contents {} 0 R>>",
            objects.size()));
        kids += fmt::format("{} 0 R ", objects.size());
    }
    objects[1] = fmt::format("<</Type/Pages/Kids[{}]/Count {}>>", kids, pages.size());
    std::string file = "%PDF-1.4\n";
    std::string index = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (std::size_t at = 0; at < objects.size(); ++at) {
        index += fmt::format("{:010} 00000 n \n", file.size());
        file += fmt::format("{} 0 obj\n{}\nendobj\n", at + 1, objects[at]);
    }
    return fmt::format("{}{}trailer<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file, index, objects.size() + 1,
                       file.size());
}

std::string pdf_line(std::string_view text, int x, int y) {
    return fmt::format("BT /F1 12 Tf {} {} Td ({}) Tj ET\n", x, y, text);
}

}  // namespace browser_agent::samples
