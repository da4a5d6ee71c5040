#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {

// What the random documents, which are small, seldom or never have.
inline std::vector<std::string> chosenDocuments() {
  const auto wide = [](std::string_view list) {
    return fmt::format(R"({{"width":1301,"height":150,"draw":[{}]}})", list);
  };
  std::vector<std::string> documents{
      // Wider than a job, and taller than a band.
      wide(R"({"type":"image","src":"photo.png","width":1290,"height":140,"x":3.3,"y":2.6})"),
      wide(R"({"type":"image","src":"photo.png","width":1200,"height":90,"rotation":2})"),
      wide(R"({"type":"line","points":[-9,3,1400,140],"strokeWidth":9,"stroke":"#f008"})"),
      wide(
          R"--({"type":"image","src":"photo.png","width":1290,"height":140,"filter":"blur(2px)"})--"),
      wide(
          R"--({"type":"image","src":"disc.png","width":1290,"height":140,"filter":"blur(19px)"})--"),
      wide(
          R"({"type":"rect","x":20,"y":20,"width":1250,"height":99,"radius":9,"fill":"tan","shadow":{"blur":12}})"),
      // Blurs that shrink their source to one row, and to one texel.
      wide(R"({"type":"image","src":"photo.png","width":1290,"height":140},
              {"type":"backdropBlur","width":1301,"height":150,"blur":900})"),
      wide(R"({"type":"image","src":"photo.png","width":1290,"height":140},
              {"type":"backdropBlur","width":1301,"height":150,"blur":9000})"),
      // A hard edge that passes within 1/256 of a pixel's centre.
      RandomDocuments::document(R"("draw":[{"type":"particles","maxParticles":30,
          "particleLifespan":1,"speed":50,"angleVariance":180,"startParticleSize":24,
          "startColor":"#999642","rotationEnd":200,"textureFileName":"photo.png","x":45.44,"y":82.86}])"),
      // Numbers at the ends of a float's range.
      wide(R"({"type":"image","src":"photo.png","scale":[1e7,1e-3],"y":9.5})"),
      wide(R"({"type":"ellipse","x":-1e7,"width":2e7,"height":1e7,"fill":"tan","rotation":1e-4})"),
      R"({"width":1,"height":1,"background":"red","draw":[]})"};
  for (const char* mode : kBackdropModes) {
    documents.push_back(RandomDocuments::document(fmt::format(
        R"--("draw":[{{"type":"image","src":"photo.png","width":300,"height":200}},
          {{"type":"rect","y":30,"width":300,"height":190,"blend":"{}",
            "fill":"conic-gradient(red, #0f08, blue, white, black, #0000)"}}])--",
        mode)));
  }
  return documents;
}

// Those, and random ones. SEEDS in the environment asks for more than `count`.
inline std::vector<std::string> documentsWithSeeds(int count) {
  if (const char* more = std::getenv("SEEDS")) count = std::stoi(more);
  std::vector<std::string> documents = chosenDocuments();
  for (int seed = 0; seed < count; ++seed) {
    documents.push_back(RandomDocuments::document(RandomDocuments(seed).sceneAndList()));
  }
  return documents;
}

}  // namespace offstage
