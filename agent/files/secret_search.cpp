#include "agent/files/secret_search.h"

#include <cstdint>

#include "agent/files/file_format.h"
#include "agent/files/text_file.h"

namespace browser_agent {
namespace {

enum class Finding : std::uint8_t { Nothing, Secret, Unsearchable };

Finding search(const NamedPath& file, const Redactor& redactor, const Environment& environment,
               const Progress& progress) {
    if (!redactor.find(file.path.filename().string()).empty() || count_secrets(file.path, redactor, progress) > 0)
        return Finding::Secret;
    const FileFormat format = format_of(file.path);
    if (format == FileFormat::Text || format == FileFormat::Image) return Finding::Nothing;
    if (format == FileFormat::OldOffice || format == FileFormat::Unknown) return Finding::Unsearchable;
    try {
        const char* job = format == FileFormat::Pdf ? "unpack-pdf" : format == FileFormat::Zip ? "unpack-zip" : "text";
        const ReaderOutput unpacked = run_reader(job, file, "UTF-8", environment, progress);
        if (count_secrets(unpacked.path, redactor, progress) > 0) return Finding::Secret;
        return flag_at(unpacked.facts, "isPlain") ? Finding::Nothing : Finding::Unsearchable;
    } catch (const Error& error) {
        rethrow_if_fatal(error, progress);
        return Finding::Unsearchable;
    }
}

}  // namespace

void require_no_secret(const NamedPath& file, const std::string& origin, const Secrets& secrets,
                       const Environment& environment, const Progress& progress) {
    if (secrets.redactor().empty()) return;
    const Finding finding = search(file, secrets.redactor(), environment, progress);
    if (finding == Finding::Secret)
        throw Error(Code::NotPermitted, "{} holds a secret, so it is not uploaded.", in_quotes(file.name));
    if (finding == Finding::Unsearchable && !secrets.may_all_go_to(origin)) {
        throw Error(Code::NotPermitted,
                    "{} cannot be searched for secrets, so it goes only to a site where all of them may be typed.",
                    in_quotes(file.name));
    }
}

}  // namespace browser_agent
