#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/svg/css/selector.hpp"

namespace offstage::renderer::svg {

// A CSS declaration, "name: value", before anything is known about the name.
struct Setting {
  std::string_view name;
  std::string_view value;
  bool important = false;
};

using Settings = std::vector<Setting>;

// `block` has no comments.
Settings parseSettings(std::string_view block);

// The rules of all of a file's style elements that apply in a window. @import is not followed.
class StyleSheet {
 public:
  struct Rule {
    std::vector<Selector> selectors;
    Settings settings;
    size_t layer;  // A later one wins.
  };

  // The two ends of an animation.
  struct Keyframes {
    Settings first;
    Settings last;
  };

  StyleSheet(Size window, WorkMeter& meter) : window_(window), meter_(meter) {}

  void add(std::string_view css);

  std::vector<Rule> rules;
  std::vector<Settings> fontFaces;
  std::map<std::string, Keyframes, std::less<>> keyframes;
  std::set<std::string_view> unreadRules;  // The kinds that a browser applies and we do not.

 private:
  // What a block lies in.
  struct Scope {
    std::string selectors;
    size_t layer = SIZE_MAX;
    int depth = 0;
  };

  void addBlock(std::string_view block, const Scope& scope);
  void addRule(std::string_view prelude, std::string_view block, Scope scope);
  void addSettings(Settings settings, const Scope& scope);
  void addKeyframes(std::string_view name, std::string_view block);
  void addInitialValue(std::string_view variable, std::string_view block);
  size_t layerNamed(std::string_view name);
  void charge(size_t bytes, double workPerByte);

  Size window_;
  WorkMeter& meter_;
  std::deque<std::string> texts_;
  std::map<std::string_view, size_t> layers_;
};

}  // namespace offstage::renderer::svg
