#include "protocol/read/read_document.hpp"
#include "protocol/templates/expansion.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

// Low enough for a small input to reach them.
constexpr Limits kFuzzLimits{.maxBody = 1 << 16, .maxNodes = 200, .maxDepth = 12};

// Follows RFC 6901 without the code that wrote the pointer.
bool leadsToValue(const Json& json, std::string_view pointer) {
  if (pointer.empty()) return true;
  const bool keyed = json.kind() == Json::Kind::Object;
  if (pointer[0] != '/' || (!keyed && json.kind() != Json::Kind::Array)) return false;
  const size_t end = std::min(pointer.find('/', 1), pointer.size());
  std::string step;
  for (size_t i = 1; i < end; ++i) {
    step += pointer[i] != '~' ? pointer[i] : pointer.at(++i) == '0' ? '~' : '/';
  }
  for (size_t index = 0; const Json& item : json.items()) {
    if (keyed ? item.key() == step : std::to_string(index++) == step) {
      return leadsToValue(item, pointer.substr(end));
    }
  }
  return false;
}

template <typename Step>
std::optional<Error> refusalWithin(const Json& root, Step step) {
  std::optional<Error> error = refusalOf(step);
  if (!error) return error;
  // A value for a param that is not declared is reported where the declaration would be.
  const bool undeclared = error->detail.starts_with("Unknown param ");
  require(undeclared || leadsToValue(root, error->pointer), "a pointer leads to a written value",
          toProblemJson(*error));
  return error;
}

std::optional<JsonTree> parsedJson(std::string_view input) {
  std::optional<JsonTree> tree;
  refusalOf([&] { tree.emplace(input, kFuzzLimits); });
  return tree;
}

// They are kept in the template's own comment, so that one JSON text holds both.
ParamValues valuesIn(const Json& root) {
  ParamValues values;
  const Json* given = root.find("$comment");
  if (!given) return values;
  if (const Json* object = given->find("json")) values.objects.push_back(object);
  const Json* texts = given->find("texts");
  if (!texts || texts->kind() != Json::Kind::Object) return values;
  for (const Json& text : texts->items()) {
    if (text.kind() == Json::Kind::String) values.texts.emplace_back(text.key(), text.string());
  }
  return values;
}

}  // namespace

void fuzzDocument(std::string_view input) {
  const std::optional<JsonTree> tree = parsedJson(input);
  if (!tree) return;
  const Json& root = tree->root();
  if (refusalWithin(root, [&] { readDocument(root, kFuzzLimits); })) return;
  if (input.find("animate") == input.npos) return;
  for (const double time : {0.3, 0.9, kLargestNumber}) {
    const auto error = refusalWithin(root, [&] { readDocumentAt(root, kFuzzLimits, time); });
    require(!error, "an accepted document can be read at any time", error ? error->detail : "");
  }
}

void fuzzTemplate(std::string_view input) {
  const std::optional<JsonTree> tree = parsedJson(input);
  if (!tree) return;
  const Json& root = tree->root();
  refusalWithin(root, [&] { checkTemplate(root, kFuzzLimits); });
  refusalWithin(root, [&] {
    const ParamValues values = valuesIn(root);
    const Expansion expansion(root, values, kFuzzLimits);
    readDocument(expansion.root(), kFuzzLimits);
  });
}

}  // namespace offstage
