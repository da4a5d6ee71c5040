#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "tests/protocol/outcome.hpp"

// Walks the schema, and at each place asks the reader what it allows there, by planting a key or a
// value that it cannot know and reading the list in its error. A required value and a tuple need
// `examples` in the schema, from which the rest of each probe is built.
namespace offstage {

using Value = nlohmann::json;
using Pointer = Value::json_pointer;
using Names = std::set<std::string>;

// One way to satisfy a schema: the schemas that all apply, once each anyOf has been decided.
using Form = std::vector<const Value*>;

inline std::vector<const Value*> keywordIn(const Form& form, const char* keyword) {
  std::vector<const Value*> found;
  for (const Value* schema : form) {
    if (schema->contains(keyword)) found.push_back(&schema->at(keyword));
  }
  return found;
}

inline std::map<std::string, const Value*> propertiesOf(const Form& form) {
  std::map<std::string, const Value*> all;
  for (const Value* properties : keywordIn(form, "properties")) {
    for (const auto& property : properties->items()) all[property.key()] = &property.value();
  }
  return all;
}

inline Names namesIn(const Form& form, const char* keyword) {
  Names names;
  for (const Value* list : keywordIn(form, keyword)) {
    for (const Value& name : *list) {
      if (name.is_string()) names.insert(name.get<std::string>());
    }
  }
  return names;
}

inline Names choicesOf(const Form& form) {
  Names names = namesIn(form, "enum");
  names.merge(namesIn(form, "const"));
  return names;
}

using Reader = std::optional<Error> (*)(std::string_view text, const Limits& limits);

inline Names allowedIn(const std::optional<Error>& error) {
  constexpr std::string_view kMark = "Allowed: ";
  const size_t start = error ? error->detail.find(kMark) : std::string::npos;
  if (start == std::string::npos) return {};
  std::istringstream list(error->detail.substr(start + kMark.size()));
  Names names;
  for (std::string name; std::getline(list >> std::ws, name, ',');) names.insert(name);
  return names;
}

class SchemaWalk {
 public:
  explicit SchemaWalk(Value schema, Reader reader = errorIn)
      : root_(std::move(schema)), reader_(reader) {}

  std::vector<std::string> disagreements() {
    // Only this projection takes a "near" of 0.
    const Value camera{{"projection", "orthographic"}};
    // A size of "auto" needs a scene.
    const Value picture{
        {"width", 1}, {"height", 1}, {"scene", Value::object()}, {"camera", camera}};
    return disagreementsFrom(
        {{"scene", Value::object()}, {"camera", camera}, {"textures", {{"x", picture}}}});
  }

  std::vector<std::string> disagreementsFrom(const Value& start) {
    visit(root_, start, Pointer());
    return disagreements_;
  }

 private:
  std::optional<Error> errorAt(Value document, const Pointer& place, const Value& value) const {
    document[place] = value;
    const std::optional<Error> error = reader_(document.dump(), {});
    return error && error->pointer == place.to_string() ? error : std::nullopt;
  }

  void expect(bool agreed, const Pointer& place, const std::string& subject) {
    if (!agreed) disagreements_.push_back(place.to_string() + ": " + subject);
  }

  void expectSame(const Names& schema, const Names& reader, const Pointer& place) {
    for (const auto& name : schema)
      expect(reader.contains(name), place, "only the schema has " + name);
    for (const auto& name : reader)
      expect(schema.contains(name), place, "only the reader has " + name);
  }

  std::vector<Form> formsOf(const Value& schema) const {
    std::vector<Form> forms{{&schema}};
    const auto combine = [&forms](const std::vector<Form>& choices) {
      for (const Form& form : std::exchange(forms, {})) {
        for (const Form& choice : choices) {
          forms.push_back(form);
          forms.back().insert(forms.back().end(), choice.begin(), choice.end());
        }
      }
    };
    if (schema.contains("$ref"))
      combine(formsOf(root_.at(Pointer(schema["$ref"].get<std::string>().substr(1)))));
    if (schema.contains("allOf")) {
      for (const Value& part : schema["allOf"]) combine(formsOf(part));
    }
    if (schema.contains("anyOf")) {
      std::vector<Form> choices;
      for (const Value& choice : schema["anyOf"]) {
        for (const Form& form : formsOf(choice)) choices.push_back(form);
      }
      combine(choices);
    }
    return forms;
  }

  static Value exampleOf(const Form& form) {
    const auto examples = keywordIn(form, "examples");
    return examples.empty() ? Value() : examples.front()->front();
  }

  void visit(const Value& schema, const Value& document, const Pointer& place) {
    if (!visited_.insert(&schema).second) return;
    const std::vector<Form> forms = formsOf(schema);
    checkChoices(forms, document, place);
    checkObjects(forms, document, place);
    for (const Form& form : forms) {
      checkBounds(form, document, place);
      for (const Value* items : keywordIn(form, "items")) {
        Value withArray = document;
        withArray[place] = exampleOf(form);
        visit(*items, withArray, place / 0);
      }
      // Where users choose the keys. "x" can name a texture, and a property to animate.
      for (const Value* members : keywordIn(form, "unevaluatedProperties")) {
        if (members->is_object()) visit(*members, document, place / "x");
      }
    }
  }

  void checkChoices(const std::vector<Form>& forms, const Value& document, const Pointer& place) {
    Names choices;
    for (const Form& form : forms) choices.merge(choicesOf(form));
    const std::optional<Error> error = errorAt(document, place, "?");
    if (!allowedIn(error).empty()) return expectSame(choices, allowedIn(error), place);
    expect(choices.empty() || error, place, "the reader takes any string");
    for (const auto& name : choices)
      expect(!errorAt(document, place, name), place, "refuses " + name);
  }

  void checkBounds(const Form& form, const Value& document, const Pointer& place) {
    for (const auto& [keyword, outwards] : {std::pair{"minimum", -1}, {"maximum", 1}}) {
      const auto bounds = keywordIn(form, keyword);
      if (bounds.empty()) continue;
      const double bound = *bounds.front();
      expect(!errorAt(document, place, bound) && errorAt(document, place, bound + outwards), place,
             keyword);
    }
    for (const Value* bound : keywordIn(form, "exclusiveMinimum")) {
      expect(errorAt(document, place, *bound).has_value(), place, "exclusiveMinimum");
    }
  }

  void checkObjects(const std::vector<Form>& forms, const Value& document, const Pointer& place) {
    std::map<std::string, std::pair<Names, Names>> keysByType;  // The schema's and the reader's.
    for (const Form& form : forms) {
      auto properties = propertiesOf(form);
      if (properties.empty()) continue;
      expect(properties.erase("$schema") && properties.erase("$comment"), place, "notes");
      expect(!keywordIn(form, "unevaluatedProperties").empty(), place, "the schema takes any key");
      for (const auto& type :
           properties.contains("type") ? choicesOf({properties["type"]}) : Names{""}) {
        const Value example = withExample(form, type, document, place);
        keysByType[type].second.merge(allowedIn(errorAt(example, place / "?", 0)));
        for (const auto& [key, property] : properties) {
          keysByType[type].first.insert(key);
          if (key != "type") visit(*property, example, place / key);
        }
        for (const auto& key : namesIn(form, "required")) {
          if (key != "type") checkRequired(example, place, key);
        }
      }
    }
    Names types;
    for (const auto& [type, keys] : keysByType) {
      expectSame(keys.first, keys.second, type.empty() ? place : place / type);
      if (!type.empty()) types.insert(type);
    }
    if (types.empty()) return;
    // A paint that is required is a colour in its owner's example.
    const Value withObject = withExample({}, "", document, place);
    expectSame(types, allowedIn(errorAt(withObject, place / "type", "?")), place / "type");
  }

  void checkRequired(Value example, const Pointer& place, const std::string& key) {
    example[place].erase(key);
    const std::optional<Error> error = errorAt(example, place, example[place]);
    expect(error && error->code == ErrorCode::MissingKey, place, "only the schema requires " + key);
  }

  Value withExample(const Form& form, const std::string& type, Value document,
                    const Pointer& place) const {
    Value& object = document[place];
    if (!object.is_object()) object = Value::object();
    for (const auto& key : namesIn(form, "required")) {
      object[key] = exampleOf(formsOf(*propertiesOf(form).at(key)).front());
    }
    if (!type.empty()) object["type"] = type;
    return document;
  }

  Value root_;
  Reader reader_;
  std::set<const Value*> visited_;
  std::vector<std::string> disagreements_;
};

}  // namespace offstage
