#include "tests/fuzz/json_mutator.hpp"

#include <fmt/core.h>

#include <random>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/document_schema.hpp"
#include "protocol/json/json.hpp"

namespace offstage {
namespace {

// clang-format off
constexpr std::string_view kEdgeValues[] = {
    "null", "true", "false", "0", "-0.0", "1", "-1", "0.5", "2", "100", "16384", "1e9", "-1e9",
    "1e-9", "5e-324", "1e308", "-1e308", "2147483648", "[]", "{}", "[[]]", "[{}]", "[0,0]",
    "[1e9,-1e9]", "[0,0,0]", "[1,0,0,1]", "[[0,0],[1,1]]", "[[0,0],[0,1e9]]", R"("")", R"("a")",
    R"("~/")", R"("\u0000")", R"("50%")", R"("auto")", R"("red")", R"("{{a}}")", R"("{{item}}")"};
// clang-format on

bool holdsItems(const Json& json) {
  return json.kind() == Json::Kind::Array || json.kind() == Json::Kind::Object;
}

void gatherValues(const Json& json, std::vector<const Json*>& values) {
  values.push_back(&json);
  if (!holdsItems(json)) return;
  for (const Json& item : json.items()) gatherValues(item, values);
}

std::string jsonString(std::string_view text) {
  std::string written = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') written += '\\';
    written +=
        static_cast<unsigned char>(c) < ' ' ? fmt::format("\\u{:04x}", int{c}) : std::string(1, c);
  }
  return written + '"';
}

// Every key and every choice that a document can have, as JSON strings.
std::vector<std::string> wordsOfSchema() {
  const JsonTree schema(documentSchema(), {});
  std::vector<const Json*> values;
  gatherValues(schema.root(), values);
  std::vector<std::string> words{R"("if")", R"("each")"};
  for (const Json* value : values) {
    if (!holdsItems(*value)) continue;
    if (const Json* properties = value->find("properties")) {
      for (const Json& property : properties->items()) words.push_back(jsonString(property.key()));
    }
    if (const Json* choices = value->find("enum")) {
      for (const Json& choice : choices->items()) {
        if (choice.kind() == Json::Kind::String) words.push_back(jsonString(choice.string()));
      }
    }
  }
  return words;
}

class JsonMutation {
 public:
  JsonMutation(const Json& root, unsigned seed) : random_(seed) {
    gatherValues(root, values_);
    victim_ = anyOf(values_);
  }

  std::string written(const Json& json) {
    const bool chosen = &json == victim_;
    if (chosen) victim_ = nullptr;
    if (chosen && (!holdsItems(json) || random_() % 4 == 0)) return anyValue();
    if (holdsItems(json)) return writtenItems(json, chosen);
    if (json.kind() == Json::Kind::String) return jsonString(json.string());
    if (json.kind() == Json::Kind::Number) return fmt::format("{}", json.number());
    return json.kind() == Json::Kind::Null ? "null" : json.boolean() ? "true" : "false";
  }

 private:
  std::string writtenItems(const Json& json, bool chosen) {
    const bool keyed = json.kind() == Json::Kind::Object;
    // Past the end, no item is dropped and one is added.
    const size_t dropped = chosen ? random_() % (3 * json.items().size() + 1) : SIZE_MAX;
    std::string text;
    const auto add = [&](const std::string& key, const std::string& value) {
      text += (text.empty() ? "" : ",") + (keyed ? key + ":" : "") + value;
    };
    for (size_t i = 0; const Json& item : json.items()) {
      if (i++ != dropped) add(keyed ? jsonString(item.key()) : "", written(item));
    }
    if (chosen && dropped >= json.items().size()) add(anyWord(), anyValue());
    return keyed ? "{" + text + "}" : "[" + text + "]";
  }

  std::string anyWord() {
    static const std::vector<std::string> words = wordsOfSchema();
    return anyOf(words);
  }

  std::string anyValue() {
    const auto source = random_() % 5;
    if (source == 0) return anyWord();
    return source < 3 ? std::string(anyOf(kEdgeValues)) : written(*anyOf(values_));
  }

  template <typename Choices>
  auto anyOf(const Choices& choices) -> decltype(choices[0]) {
    return choices[random_() % std::size(choices)];
  }

  std::minstd_rand random_;
  std::vector<const Json*> values_;
  const Json* victim_;
};

}  // namespace

std::optional<std::string> mutatedJson(std::string_view text, unsigned seed) {
  if (!text.starts_with('{')) return std::nullopt;
  try {
    const JsonTree tree(text, {});
    return JsonMutation(tree.root(), seed).written(tree.root());
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace offstage
