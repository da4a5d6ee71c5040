#include "renderer/svg/draw/page.hpp"

#include <cstring>
#include <ranges>

namespace offstage::renderer::svg {
namespace {

// In WorkMeter's units.
constexpr double kPartWork = 20'000;
constexpr double kPagePixelWork = 0.6;
constexpr double kElementWork = 2000;
constexpr double kMarkupByteWork = 3;

constexpr double kBytesPerElement = 3000;
constexpr double kCopiesOfMarkup = 4;
constexpr double kBytesPerPart = 16 << 20;

void argbToRgba(PremultipliedImage& image) {
  for (size_t at = 0; at < image.bytes.size(); at += 4) {
    uint32_t argb = 0;
    std::memcpy(&argb, &image.bytes[at], 4);
    image.bytes[at] = argb >> 16;
    image.bytes[at + 1] = argb >> 8;
    image.bytes[at + 2] = argb;
    image.bytes[at + 3] = argb >> 24;
  }
}

}  // namespace

Page::Page(Job& job, const PixelRect& area) : job_(job), area_(area) {
  job.charge(kPagePixelWork * area.area());
  job.hold(4 * area.area());
  start();
}

void Page::start() {
  job_.charge(kPartWork);
  xml_.clear();
  write(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="{2} {3} {0} {1}">)",
      area_.width(), area_.height(), area_.left, area_.top);
  for (const OpenElement& element : open_) xml_ += *element.reopening;
}

void Page::count(double elements, double bytes) {
  job_.charge(kElementWork * elements + kMarkupByteWork * bytes);
  const double held = kBytesPerElement * elements + kCopiesOfMarkup * bytes;
  partBytes_ += held;
  job_.hold(held);
}

void Page::opened(std::string_view name, std::optional<size_t> clipFrom) {
  count(1);
  open_.push_back({name, clipFrom ? std::optional(xml_.substr(*clipFrom)) : std::nullopt});
}

void Page::close() {
  write("</{}>", open_.back().name);
  open_.pop_back();
}

void Page::divideIfLong() {
  const auto onlyClips = [](const OpenElement& element) { return element.reopening.has_value(); };
  // What is defined would have to be read again, so a part that defines images is longer.
  if (partBytes_ < kBytesPerPart + definedBytes_ || !std::ranges::all_of(open_, onlyClips)) return;
  drawPart();
  start();
}

std::pair<int, bool> Page::idOfDefinition(const Digest& key, double bytes) {
  const auto [entry, isNew] = definitions_.try_emplace(key);
  if (isNew) {
    entry->second = newId();
    count(1, bytes);
    definedBytes_ += 2 * kCopiesOfMarkup * bytes;
  }
  return {entry->second, isNew};
}

void Page::drawPart() {
  for (const OpenElement& element : std::views::reverse(open_)) write("</{}>", element.name);
  write("</svg>");
  if (!job_.isDryRun() && !area_.empty()) {
    if (argb_.bytes.empty()) argb_ = PremultipliedImage(sizeOf(area_));
    job_.draw(xml_, argb_);
  }
  job_.hold(-partBytes_);
  partBytes_ = definedBytes_ = 0;
  definitions_.clear();
}

PremultipliedImage Page::finish() && {
  drawPart();
  job_.hold(-4 * area_.area());
  argbToRgba(argb_);
  return std::move(argb_);
}

std::string textOf(const Affine& m) {
  return fmt::format("matrix({} {} {} {} {} {})", m.a, m.b, m.c, m.d, m.e, m.f);
}

std::string textOf(const Color& c) {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(255 * c.r), std::lround(255 * c.g),
                     std::lround(255 * c.b));
}

std::string attributesOf(const Rect& rect) {
  return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", rect.left, rect.top, rect.width(),
                     rect.height());
}

}  // namespace offstage::renderer::svg
