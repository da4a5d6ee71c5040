#include <map>
#include <optional>
#include <set>

#include "protocol/base/error.hpp"
#include "protocol/read/read_document.hpp"
#include "protocol/templates/expander.hpp"
#include "protocol/templates/expansion.hpp"

// A template is checked by reading it with guessed values, so no field needs code of its own. What
// a guess breaks is left out, and the rest is read again.
namespace offstage::protocol {
namespace {

struct Guesses {
  double number;
  std::string_view text;
  size_t listSize;
};

// An error counts only if both sets of guesses meet one. A single guess may clash with a written
// value, as a "size" of 1 does with a larger "minSize".
constexpr Guesses kFirstGuesses{1, "a", 6};
constexpr Guesses kSecondGuesses{100, "auto", 36};
constexpr int kMostReadings = 32;

std::string parentOf(const std::string& pointer) { return pointer.substr(0, pointer.rfind('/')); }

class GuessedReading : public DryRun {
 public:
  GuessedReading(const Json& written, const Limits& limits, const Guesses& guesses)
      : written_(written), limits_(limits), guesses_(guesses) {}

  std::optional<Error> firstMistake(const Param& declared) {
    for (int reading = 0; reading < kMostReadings; ++reading) {
      JsonBuilder builder;
      const Json expanded = Expander(builder, limits_, this).expandDocument(written_, {&declared});
      try {
        readDocument(expanded, limits_);
        break;
      } catch (const Error& error) {
        const std::optional<std::string> culprit = brokenByGuess(error);
        if (!culprit) return error;
        if (culprit->empty() || culprit == "/scene") break;
        omitted_.insert(*culprit);
      }
    }
    return std::nullopt;
  }

 private:
  const Json* guess(const Json& place, const Param* param) override {
    // A list's length is a guess, and so is the type of an undeclared key.
    bool& typeIsGuessed = guessed_[place.pointer()];
    typeIsGuessed = typeIsGuessed || !param || param->type == ParamType::List;
    Json& value = values_.allocate(1)[0];
    fill(value, param ? *param : Param{}, guesses_.listSize);
    return &value;
  }

  bool omits(const Json& place) override {
    return !omitted_.empty() && omitted_.contains(place.pointer());
  }

  void fill(Json& value, const Param& param, size_t listSize) {
    if (param.type == ParamType::Number) return JsonBuilder::setNumber(value, guesses_.number);
    if (param.type == ParamType::Boolean) return JsonBuilder::setBoolean(value, true);
    if (param.type == ParamType::Color) return JsonBuilder::setString(value, "black");
    if (param.type != ParamType::List) return JsonBuilder::setString(value, guesses_.text);
    const std::span<Json> items = values_.allocate(listSize);
    for (Json& item : items) fill(item, param.item(), 1);
    JsonBuilder::setArray(value, items);
  }

  // What to leave out next, unless the error is the template's own.
  std::optional<std::string> brokenByGuess(const Error& error) const {
    if (error.code == ErrorCode::UnknownKey) return std::nullopt;
    if (omitted_.contains(error.pointer)) return parentOf(error.pointer);
    if (const auto place = guessed_.find(error.pointer); place != guessed_.end()) {
      if (error.code != ErrorCode::WrongType || place->second) return error.pointer;
    }
    for (const std::string& omitted : omitted_) {
      if (parentOf(omitted) == error.pointer) return error.pointer;
    }
    return std::nullopt;
  }

  const Json& written_;
  const Limits& limits_;
  const Guesses& guesses_;
  JsonBuilder values_;
  std::map<std::string, bool> guessed_;  // By pointer: whether even the type is a guess.
  std::set<std::string> omitted_;
};

}  // namespace

void checkTemplate(const Json& written, const Limits& limits) {
  const Json* params = written.find("params");
  if (!params) {
    readDocument(written, limits);
    return;
  }
  const Param declared = readParams(params);
  const auto mistake = GuessedReading(written, limits, kFirstGuesses).firstMistake(declared);
  if (mistake && GuessedReading(written, limits, kSecondGuesses).firstMistake(declared)) {
    throw Error(*mistake);
  }
}

}  // namespace offstage::protocol
