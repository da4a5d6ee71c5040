#include "renderer/svg/style/variables.hpp"

#include <functional>

#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

using OptionalText = std::optional<std::string_view>;
using FindVariable = std::function<OptionalText(std::string_view name, int depth)>;

OptionalText inheritedVariable(const Variables* variables, std::string_view name) {
  for (; variables != nullptr; variables = variables->outer.get()) {
    const auto found = variables->values.find(name);
    if (found != variables->values.end()) return found->second;
  }
  return {};
}

OptionalText substitute(std::string_view value, const FindVariable& find, Cascade& cascade,
                        int depth) {
  constexpr size_t kLongestValue = 1 << 20;
  if (!usesVariables(value)) return value;
  if (depth > kDeepestCss) return {};
  std::string result;
  for (size_t at = value.find("var("); at != value.npos; at = value.find("var(")) {
    result += value.substr(0, at);
    Scanner scanner(value.substr(at));
    const std::string_view arguments = takeCall(scanner)->arguments;
    const size_t comma = arguments.find(',');
    OptionalText piece = find(withoutOuterSpaces(arguments.substr(0, comma)), depth + 1);
    if (!piece && comma != value.npos) {
      piece = substitute(withoutOuterSpaces(arguments.substr(comma + 1)), find, cascade, depth + 1);
    }
    if (!piece || result.size() + piece->size() > kLongestValue) {
      cascade.keep(std::move(result));  // So that the attempt is paid for.
      return {};
    }
    result += *piece;
    value = scanner.rest();
  }
  return withoutOuterSpaces(cascade.keep(result.append(value)));
}

}  // namespace

bool usesVariables(std::string_view value) { return value.find("var(") != value.npos; }

VariablesPtr withVariables(const Settings& settings, VariablesPtr outer, Cascade& cascade) {
  std::map<std::string_view, std::string_view> written;
  for (const Setting& setting : settings) {
    if (setting.name.starts_with("--")) written[setting.name] = setting.value;
  }
  if (written.empty()) return outer;
  Variables variables{.digest = outer ? outer->digest : Digest{}};
  const FindVariable find = [&](std::string_view name, int depth) -> OptionalText {
    const auto own = written.find(name);
    if (own == written.end() || isAmong(own->second, "inherit unset")) {
      return inheritedVariable(outer.get(), name);
    }
    // A variable that refers to itself finds its own entry still empty.
    const auto [entry, isNew] = variables.values.try_emplace(own->first);
    if (isNew && !isKeyword(own->second, "initial")) {
      entry->second = substitute(own->second, find, cascade, depth);
    }
    return entry->second;
  };
  for (const auto& [name, text] : written) {
    const OptionalText value = find(name, 0);
    variables.digest = digestOf(variables.digest, digestOfBytes(name), value.has_value(),
                                digestOfBytes(value.value_or("")));
  }
  variables.outer = std::move(outer);
  return std::make_shared<const Variables>(std::move(variables));
}

OptionalText substituted(std::string_view value, const Variables* variables, Cascade& cascade) {
  const auto find = [&](std::string_view name, int) { return inheritedVariable(variables, name); };
  return substitute(value, find, cascade, 0);
}

}  // namespace offstage::renderer::svg
