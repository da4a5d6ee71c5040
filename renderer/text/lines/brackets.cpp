#include "renderer/text/lines/brackets.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <vector>

namespace offstage::renderer {
namespace {

// Twice the depth at which Unicode's algorithm stops pairing.
constexpr size_t kMostBracketsInPair = 128;
constexpr char16_t kPlainNeutral = u'!';

int bracketType(char16_t c) { return u_getIntPropertyValue(c, UCHAR_BIDI_PAIRED_BRACKET_TYPE); }

// The angle brackets have two canonically equivalent forms.
char16_t canonicalCloser(char16_t c) { return c == u'\u232A' ? u'\u3009' : c; }

// Finds the pairs of rule BD16 in one pass, but none across a change of embedding.
class BracketPairer {
 public:
  explicit BracketPairer(std::u16string_view paragraph)
      : paragraph_(paragraph), result_(paragraph) {}

  std::u16string pair() && {
    for (size_t i = 0; i < paragraph_.size(); ++i) {
      const int type = bracketType(paragraph_[i]);
      if (type != U_BPT_NONE) result_[i] = kPlainNeutral;
      if (type == U_BPT_OPEN) open(i);
      if (type == U_BPT_CLOSE) close(i);
      if (type == U_BPT_NONE) followEmbedding(u_charDirection(paragraph_[i]));
    }
    return std::move(result_);
  }

 private:
  struct Opening {
    size_t at;
    size_t number;  // Counts all opening brackets.
    char16_t closer;
  };

  size_t floor() const { return isolates_.empty() ? 0 : isolates_.back(); }

  void open(size_t at) {
    open_.push_back({at, ++opened_, canonicalCloser(u_getBidiPairedBracket(paragraph_[at]))});
  }

  void close(size_t at) {
    const size_t lowest = open_.size() - std::min(open_.size() - floor(), kMostBracketsInPair + 1);
    for (size_t i = open_.size(); i-- > lowest;) {
      const Opening opening = open_[i];
      if (opening.closer != canonicalCloser(paragraph_[at])) continue;
      if (opened_ - opening.number <= kMostBracketsInPair) {
        result_[opening.at] = paragraph_[opening.at];
        result_[at] = paragraph_[at];
      }
      return open_.resize(i);
    }
  }

  void followEmbedding(UCharDirection direction) {
    switch (direction) {
      case U_LEFT_TO_RIGHT_ISOLATE:
      case U_RIGHT_TO_LEFT_ISOLATE:
      case U_FIRST_STRONG_ISOLATE:
        return isolates_.push_back(open_.size());
      case U_POP_DIRECTIONAL_ISOLATE:
        if (isolates_.empty()) return;
        open_.resize(floor());
        return isolates_.pop_back();
      case U_BLOCK_SEPARATOR:
        isolates_.clear();
        [[fallthrough]];
      case U_LEFT_TO_RIGHT_EMBEDDING:
      case U_RIGHT_TO_LEFT_EMBEDDING:
      case U_LEFT_TO_RIGHT_OVERRIDE:
      case U_RIGHT_TO_LEFT_OVERRIDE:
      case U_POP_DIRECTIONAL_FORMAT:
        return open_.resize(floor());
      default:
        return;
    }
  }

  std::u16string_view paragraph_;
  std::u16string result_;
  std::vector<Opening> open_;
  std::vector<size_t> isolates_;  // How many brackets were open when each began.
  size_t opened_ = 0;
};

}  // namespace

std::u16string withFewOpenBrackets(std::u16string_view paragraph) {
  const size_t openings =
      std::ranges::count_if(paragraph, [](char16_t c) { return bracketType(c) == U_BPT_OPEN; });
  return openings <= kMostBracketsInPair ? std::u16string() : BracketPairer(paragraph).pair();
}

}  // namespace offstage::renderer
