#include "agent/batch/job_row.h"

#include <cmath>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "base/text/case_folding.h"

namespace browser_agent {
namespace {

constexpr double least_inexact_number = 1e15;

std::string essence_of(std::string_view name) {
    constexpr std::string_view ignored = " \t\n_-\u00A0\u200B\uFEFF";
    std::string essence;
    for (const std::string_view character : characters(name)) {
        if (!contains(ignored, character)) essence += character;
    }
    return fold_case(essence);
}

void add_value(const std::string& name, const Json& value, NamedValues& values) {
    if (value.is_structured()) {
        throw Error(Code::BadInput,
                    "{} must be text or a number. A job has id, task, startUrl and vars, and no options.",
                    in_quotes(shorten(name, 60)));
    }
    // An account number of twenty digits would be typed as 1.2345678901234567e+19.
    if (value.is_number_float() && std::abs(value.get<double>()) >= least_inexact_number) {
        throw Error(Code::BadInput, "{} has too many digits for a JSON number. Put it in quotes.",
                    in_quotes(shorten(name, 60)));
    }
    if (!value.is_null()) values.emplace_back(name, plain_text(value));
}

}  // namespace

bool same_name(std::string_view one, std::string_view other) {
    return one == other || essence_of(one) == essence_of(other);
}

bool is_job_field(std::string_view name) {
    return same_name(name, "id") || same_name(name, "task") || same_name(name, "startUrl");
}

std::optional<std::string> value_named(const NamedValues& values, std::string_view name) {
    std::optional<std::string> found;
    for (const auto& [its_name, value] : values) {
        if (!same_name(its_name, name)) continue;
        if (found && found != value)
            throw Error(Code::BadInput, "there are two values named {}. Rename one.", in_quotes(name));
        found = value;
    }
    return found;
}

JobRow first_json_row(std::string_view text) {
    JobRow row{.length = text.find('\n') + 1};
    const std::string_view line = trim(text.substr(0, row.length));
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) return row;
    const Json object = parse_json(line).value_or(nullptr);
    if (line.starts_with('[')) throw Error(Code::BadInput, "this is a list. Write a job a line, as jq -c '.[]' does.");
    if (!object.is_object()) throw Error(Code::BadInput, "this is not one valid JSON object. Write one job a line.");
    for (const auto& item : object.items()) {
        if (!same_name(item.key(), "vars")) {
            add_value(item.key(), item.value(), row.fields);
        } else if (item.value().is_object() || item.value().is_null()) {
            for (const auto& variable : item.value().items())
                add_value(variable.key(), variable.value(), row.variables);
        } else {
            throw Error(Code::BadInput, R"(vars must be an object, such as {{"item": "Tea"}}.)");
        }
    }
    if (row.fields.empty()) row.fields.emplace_back("id", "");  // An object is a job, however little it says.
    return row;
}

}  // namespace browser_agent
