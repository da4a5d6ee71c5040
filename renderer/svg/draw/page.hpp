#pragma once

#include <fmt/core.h>

#include <unordered_map>

#include "renderer/support/digest.hpp"
#include "renderer/svg/draw/job.hpp"

namespace offstage::renderer::svg {

// The markup that librsvg is to draw over a rectangle of the device, in the device's coordinates.
// A long page is drawn a part at a time, since librsvg keeps kilobytes for each element.
class Page {
 public:
  Page(Job& job, const PixelRect& area);

  Job& job() const { return job_; }
  const PixelRect& area() const { return area_; }
  // How many elements are open.
  size_t depth() const { return open_.size(); }
  int newId() { return ++lastId_; }

  // Does nothing in a dry run.
  template <typename... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    // Clang 19 cannot link format_to() against Debian 12's libfmt.
    if (!job_.isDryRun()) xml_ += fmt::format(format, std::forward<Values>(values)...);
  }
  // Pays for markup, whether or not it is really written.
  void count(double elements, double bytes = 0);

  // Marks the start of the markup that opens an element, definitions included.
  size_t mark() const { return xml_.size(); }
  // That element is now open. If it only clips, the page may be divided inside it.
  void opened(std::string_view name, std::optional<size_t> clipFrom = {});
  void close();

  // Called between two things that are drawn.
  void divideIfLong();
  // The id under which the current part defines something, and whether that is still to be done.
  std::pair<int, bool> idOfDefinition(const Digest& key, double bytes);

  // Empty in a dry run.
  PremultipliedImage finish() &&;

 private:
  struct OpenElement {
    std::string_view name;
    std::optional<std::string> reopening;
  };

  void start();
  void drawPart();

  Job& job_;
  PixelRect area_;
  std::string xml_;
  std::vector<OpenElement> open_;
  std::unordered_map<Digest, int, Digest::Hash> definitions_;
  int lastId_ = 0;
  double partBytes_ = 0;  // What librsvg will hold for the current part.
  double definedBytes_ = 0;
  PremultipliedImage argb_;
};

// As the value of an attribute.
std::string textOf(const Affine& matrix);
// The same, without its alpha.
std::string textOf(const Color& color);
// As x, y, width and height attributes.
std::string attributesOf(const Rect& rect);

}  // namespace offstage::renderer::svg
