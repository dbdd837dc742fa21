// An Office file: a ZIP archive of XML parts that name one another. Parts are read as streams, whatever their size.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace browser_agent::documents {

// Names of elements and attributes come without their namespace, which differs between writers.
class Attributes {
public:
    explicit Attributes(const char** pairs) : pairs_(pairs) {}

    [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
    [[nodiscard]] std::string text(std::string_view name) const { return std::string(find(name).value_or("")); }
    [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
    // Throws if it is there and no whole number from 0 up.
    [[nodiscard]] std::size_t count(std::string_view name, std::size_t fallback = 0) const;

private:
    const char** pairs_;
};

struct XmlListener {
    std::function<void(std::string_view name, const Attributes&)> opened;
    std::function<void(std::string_view name)> closed = [](std::string_view) {};
    std::function<void(std::string_view text)> text = [](std::string_view) {};
};

struct Relationship {
    std::string id;
    std::string type;  // The last word of its address, such as "worksheet".
    std::string part;
};

// Every member throws what `unreadable` gives.
class Package {
public:
    [[nodiscard]] static Package open(const std::string& path);
    // The bytes must outlive it.
    [[nodiscard]] static Package in_memory(std::string_view bytes);

    [[nodiscard]] std::vector<std::string> names() const;
    void read(const std::string& part, const std::function<void(std::string_view)>& take_block) const;
    void parse(const std::string& part, const XmlListener& listener) const;
    // Of a part, or of the whole package for "".
    [[nodiscard]] std::vector<Relationship> relationships_of(const std::string& part) const;

private:
    explicit Package(zip* archive);

    std::shared_ptr<zip> archive_;
};

}  // namespace browser_agent::documents
