#pragma once

#include <functional>
#include <map>
#include <ostream>
#include <string>

#include "renderer/renderer.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

struct Rgba {
  int r = 0;
  int g = 0;
  int b = 0;
  int a = 0;

  bool operator==(const Rgba&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Rgba& color);

// The largest difference in any channel.
int distance(const Rgba& a, const Rgba& b);

Rgba pixelAt(const StraightImage& image, int x, int y);
StraightImage imageOf(PixelSize size, const std::function<Rgba(int x, int y)>& color);
std::string pngOf(const StraightImage& image);

struct Difference {
  int largest = 0;  // In a channel, premultiplied so that faint pixels count for little.
  double mean = 0;
  PixelRect bounds;  // Of the pixels that differ at all.
};

Difference differenceOf(const StraightImage& a, const StraightImage& b);

// The area that the image covers, in pixels, and the bounds of that.
double coveredArea(const StraightImage& image);
PixelRect coveredBounds(const StraightImage& image);

// Assets by name.
struct Files : AssetSource {
  Files(std::initializer_list<std::pair<const std::string, std::string>> named = {})
      : bytes(named) {}

  AssetPtr read(std::string_view src) override;

  std::map<std::string, std::string> bytes;
};

// The device that OFFSTAGE_DEVICE names, or else the default. CTest runs some programs on each.
DeviceChoice testedDevice(bool reuse);

RenderedFrame renderWith(Renderer& renderer, const std::string& document, Files& files);

// Renders with a trace, on the one renderer that a test process shares.
RenderedFrame render(const std::string& document, Files files = {});

// A transparent frame with this draw list, given without its brackets, or with this scene.
RenderedFrame renderList(PixelSize size, const std::string& list, Files files = {});
RenderedFrame renderScene(PixelSize size, const std::string& scene, Files files = {});

// The error that the document is refused with. Throws if it is not refused.
Error refusalOf(const std::string& document, Files files = {});

// Prepares the shared renderer as a server does. It must have rendered.
void warmUpRenderer();

// Drops the shared renderer, with its context and caches.
void forgetRenderer();

// The ids in a trace, with a space between them.
std::string idsOf(const std::vector<TraceEntry>& trace);

}  // namespace offstage
