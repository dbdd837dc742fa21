#include "cli/commands/flow_arguments.h"

#include "base/text.h"

namespace browser_agent {

Argument variable_argument(const std::string& help) {
    return {.name = "--var", .placeholder = "NAME=VALUE", .help = help + " May be repeated.", .repeats = true};
}

Variables given_variables(const Invocation& invocation) {
    Variables variables;
    for (const auto& [argument, text] : invocation.arguments) {
        if (argument != "--var") continue;
        const auto equals = text.find('=');
        const std::string name(trim(text.substr(0, equals)));
        if (equals == std::string::npos || name.empty())
            throw Error(Code::BadInput, "--var takes NAME=VALUE, as in --var item=Tea.");
        if (find_variable(variables, name) != nullptr) throw Error(Code::BadInput, "--var gives {} twice.", name);
        variables[name] = text.substr(equals + 1);
    }
    return variables;
}

Variables given_variables(const Invocation& invocation, const std::vector<std::string>& names) {
    Variables known;
    for (const std::string& name : names) known[name];
    Variables variables = given_variables(invocation);
    for (const auto& [name, value] : variables) {
        if (find_variable(known, name) != nullptr) continue;
        throw Error(Code::BadInput, "The task has no {{{}}}. {}", name,
                    names.empty() ? "It has no variable at all." : "Did you mean " + nearest(name, names) + "?");
    }
    for (const std::string& name : names) {
        if (find_variable(variables, name) == nullptr)
            throw Error(Code::BadInput, "{{{0}}} has no value. Give one with --var {0}=VALUE.", name);
    }
    return variables;
}

std::string flow_file_of(const Invocation& invocation) {
    if (!invocation.arguments.contains("--save-flow")) return "";
    std::string file = invocation.argument("--save-flow");
    if (file.empty()) throw Error(Code::BadInput, "--save-flow needs the name of a file, such as flow.json.");
    return file;
}

std::optional<Duration> seconds_of(const Invocation& invocation, const std::string& argument) {
    constexpr double most_seconds = 3600;
    if (!invocation.arguments.contains(argument)) return std::nullopt;
    const auto seconds = parse_number(invocation.argument(argument));
    if (!seconds || *seconds < 0 || *seconds > most_seconds)
        throw Error(Code::BadInput, "{} takes seconds, from 0 to {}.", argument, most_seconds);
    return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(*seconds));
}

}  // namespace browser_agent
