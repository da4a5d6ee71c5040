#pragma once

#include <map>
#include <string>

#include "renderer/renderer.hpp"
#include "tests/harness/pixels.hpp"

namespace offstage {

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
