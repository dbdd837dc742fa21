#include "cli/completion/candidates.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "cli/help.h"
#include "cli/tab/verbs.h"

namespace browser_agent {
namespace {

struct Suggestion {
    std::string word;
    std::string meaning;
};

struct Offer {
    std::vector<Suggestion> candidates;
    bool files = false;
};

// "auto|MS" offers auto, and "JSON|FILE" files.
Offer values_for(const std::string& placeholder) {
    Offer offer;
    for (const std::string& form : split(placeholder, "|")) {
        if (std::islower(static_cast<unsigned char>(form.front())) != 0) offer.candidates.push_back({form});
        offer.files |= form == "FILE" || form == "PATH";
    }
    return offer;
}

// Those that the command's help shows, and the fields of `tab`.
std::vector<Argument> flags_of(const CommandSpec& command) {
    std::vector<Argument> flags = command.arguments;
    std::erase_if(flags, [](const Argument& argument) { return !argument.name.starts_with("--"); });
    flags.insert(flags.end(), {config_argument(), {"--help", "", "List the command's options."}});
    for (const OptionGroup& group : options_shown_by(command)) {
        for (const OptionSpec& option : group.options) {
            const bool is_switch = option.value.form == FlagForm::Switch;
            flags.push_back({"--" + option.flag(), is_switch ? "" : option.value.placeholder, option.help});
            if (is_switch) flags.push_back({"--no-" + option.flag()});
        }
    }
    return flags;
}

// Empty for a switch, and for a word that is no flag. A command also takes the options that its help leaves out.
std::string placeholder_of(const std::string& word, const CommandSpec& command) {
    if (!word.starts_with("--")) return "";
    const std::vector<Argument> flags = flags_of({.arguments = command.arguments});
    const auto flag = std::ranges::find(flags, word, &Argument::name);
    return flag == flags.end() ? "" : flag->placeholder;
}

Offer positional_values(const CommandSpec& command, std::size_t position) {
    Offer offer;
    if (command.name == "tab" && position == 0) {
        for (const tab::Verb& verb : tab::verbs()) offer.candidates.push_back({verb.name, verb.description});
        return offer;
    }
    std::vector<Argument> arguments = command.arguments;
    std::erase_if(arguments, [](const Argument& argument) { return argument.name.starts_with("--"); });
    if (position >= arguments.size()) return offer;
    for (const std::string& choice : arguments[position].choices) offer.candidates.push_back({choice});
    offer.files = offer.candidates.empty();
    return offer;
}

// `earlier` starts with the command's name.
Offer offer_within(const CommandSpec& command, const std::vector<std::string>& earlier, const std::string& typed) {
    std::size_t position = 0;
    std::string awaited;
    for (auto word = earlier.begin() + 1; word != earlier.end(); ++word) {
        if (awaited.empty() && !word->starts_with('-')) ++position;
        awaited = awaited.empty() ? placeholder_of(*word, command) : "";
    }
    if (!awaited.empty()) return values_for(awaited);

    Offer offer;
    if (const auto equals = typed.find('='); typed.starts_with("--") && equals != std::string::npos) {
        offer = values_for(placeholder_of(typed.substr(0, equals), command));
        for (Suggestion& candidate : offer.candidates) candidate.word.insert(0, typed, 0, equals + 1);
        return offer;
    }
    if (!typed.starts_with('-')) offer = positional_values(command, position);
    if (offer.candidates.empty() && !offer.files) {
        for (const Argument& flag : flags_of(command)) offer.candidates.push_back({flag.name, flag.help});
    }
    return offer;
}

Offer offer_for(const std::vector<CommandSpec>& commands, const std::vector<std::string>& earlier,
                const std::string& typed) {
    if (!earlier.empty()) {
        const auto command = std::ranges::find(commands, earlier.front(), &CommandSpec::name);
        return command == commands.end() ? Offer{} : offer_within(*command, earlier, typed);
    }
    if (typed.starts_with('-')) return {{{"--help", "List the commands."}, {"--version", "Print the version."}}};
    Offer offer;
    for (const CommandSpec& command : commands) offer.candidates.push_back({command.name, command.summary});
    return offer;
}

std::string first_sentence(const std::string& text) {
    std::string sentence = text.substr(0, text.find(". "));
    if (sentence.ends_with('.')) sentence.pop_back();
    std::erase(sentence, '`');
    return sentence;
}

}  // namespace

std::string completions_for(const std::vector<CommandSpec>& commands, std::vector<std::string> words) {
    const std::string typed = words.empty() ? "" : words.back();
    if (!words.empty()) words.pop_back();
    const Offer offer = offer_for(commands, words, typed);
    if (offer.files) return ":files";
    std::vector<std::string> lines;
    for (const Suggestion& candidate : offer.candidates) {
        if (candidate.word.starts_with(typed))
            lines.emplace_back(trim(candidate.word + '\t' + first_sentence(candidate.meaning)));
    }
    return join(lines, "\n");
}

}  // namespace browser_agent
