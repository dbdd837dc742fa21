// The extension itself, as the files that a browser loads.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace browser_agent {

// The key in the manifest fixes the id, wherever the folder is.
inline constexpr std::string_view extension_id = "ghfdofnifmkjngnjdblepdilddkhnaaa";
inline constexpr std::string_view extension_origin = "chrome-extension://ghfdofnifmkjngnjdblepdilddkhnaaa/";

// Differs between any two programs whose extensions differ.
[[nodiscard]] const std::string& extension_build();

// Throws FileSystem.
void write_extension(const std::filesystem::path& folder);
// Whether the folder holds this program's extension.
[[nodiscard]] bool holds_extension(const std::filesystem::path& folder);

// Sixteen hexadecimal digits that stand for the text.
[[nodiscard]] std::string short_digest(std::string_view text);

}  // namespace browser_agent
