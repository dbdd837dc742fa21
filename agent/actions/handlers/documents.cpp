#include "agent/actions/handlers/documents.h"

#include <algorithm>

#include "agent/actions/action_scope.h"
#include "agent/actions/handlers/rows.h"
#include "agent/files/run_files.h"
#include "base/text.h"

namespace browser_agent {
namespace {

// With what may be added to its end, a part is still shown whole among a step's results.
constexpr std::size_t file_part_bytes = 15'000;

std::string section_around(const Document& document, std::size_t place) {
    const auto found = std::ranges::find_if(document.sections(), [&](const Document::Section& each) {
        return each.range.begin < place && place < each.range.end;
    });
    if (found == document.sections().end()) return "";
    return document.format() == FileFormat::Pdf ? "page " + found->name : in_quotes(found->name);
}

std::string_view show_picture(const Document& document, const Document::Part& part, ActionScope& scope) {
    if (part.picture == nullptr) return "";
    if (scope.resources.options.use_vision == VisionMode::Never)
        return "It is a picture, which cannot be shown as useVision is off.";
    scope.outcome.picture = document.picture_of(part, scope.progress);
    return scope.outcome.picture ? "The picture shows it." : "Its picture is withheld, as it holds a secret.";
}

}  // namespace

ReadFileAction::Result ReadFileAction::run(ActionScope& scope) const {
    const auto document = scope.files->open(path, scope.progress);
    const std::vector<Document::Part> parts = document->parts(file_part_bytes);
    const int number = part.value_or(1);
    if (number < 1 || number > std::ssize(parts))
        throw Error(Code::NotFound, "There is no part {}. The parts run from 1 to {}.", number, parts.size());
    const Document::Part& wanted = parts[number - 1];
    return {document->name(),
            document->outline(),
            parts.size(),
            section_around(*document, wanted.range.begin),
            document->text_of(wanted),
            show_picture(*document, wanted, scope)};
}

Summary ReadFileAction::describe(const Result& result) const {
    std::string heading = in_quotes(result.name);
    if (!result.outline.empty()) heading += fmt::format(" ({})", result.outline);
    heading += result.parts == 1 ? ", whole" : fmt::format(", part {} of {}", part.value_or(1), result.parts);
    if (!result.section.empty()) heading += ", from within " + result.section;
    heading += '.';
    if (!result.about_picture.empty()) heading += fmt::format(" {}", result.about_picture);
    if (trim(result.text).empty()) return {.news = result.about_picture.empty() ? heading + " It is empty." : heading};
    return {.news = fmt::format("{}\n{}", heading, result.text.substr(0, result.text.find_last_not_of("\r\n") + 1))};
}

WriteFileAction::Result WriteFileAction::run(ActionScope& scope) const {
    const NamedPath file = scope.files->write(path, text, append == true ? WriteMode::Append : WriteMode::Replace);
    return {file.name, file.path, size_of_file(file.path)};
}

Summary WriteFileAction::describe(const Result& result) {
    return {.news = fmt::format("{} has {}.", in_quotes(result.name), counted(result.bytes, "byte"))};
}

std::vector<ActionSpec> document_actions() {
    return {row<ReadFileAction>("a download or other file: text, PDF, XLSX, DOCX, picture", Effect::Looks,
                                {.in_flows = FlowRole::Looks, .is_finding = true}),
            row<WriteFileAction>("for notes, and files for the user", Effect::Looks)};
}

}  // namespace browser_agent
