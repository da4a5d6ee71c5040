#include "tests/harness/random_documents.hpp"

#include <fmt/core.h>

namespace offstage {

namespace {

// Flipped tiles that overlap and hang over the box, and a turned object.
constexpr const char* kRandomDocumentsMap = R"(
    <map orientation="isometric" width="3" height="2" tilewidth="120" tileheight="40">
      <tileset tilewidth="50" tileheight="55"><image source="photo.png"/></tileset>
      <layer><data encoding="csv">1,2,2147483651,0,536870917,6</data></layer>
      <objectgroup opacity="0.5"><object gid="4" x="30" y="20" rotation="20"/></objectgroup>
    </map>)";

}  // namespace

Files RandomDocuments::files() {
  const auto photo = [](int x, int y) {
    return Rgba{x * 37 % 256, y * 11 % 256, (x ^ y) % 256, 255};
  };
  const auto disc = [](int x, int y) {
    const double fromCenter = Vec2{x - 11.5, y - 11.5}.length();
    return Rgba{255, 10 * x, 10 * y,
                static_cast<int>(std::clamp(90 * (10 - fromCenter), 0.0, 255.0))};
  };
  return {{"photo.png", pngOf(imageOf({150, 110}, photo))},
          {"map.tmx", kRandomDocumentsMap},
          {"disc.png", pngOf(imageOf({24, 24}, disc))}};
}

std::string RandomDocuments::document(const std::string& members) {
  return fmt::format(R"({{"width":{},"height":{},"time":1,{}}})", kSize.width, kSize.height,
                     members);
}

std::string RandomDocuments::sceneAndList() {
  std::string text = oneIn(2) ? R"("background":)" + paint() + "," : "";
  text += R"("scene":)" + node(0);
  return text + R"(,"draw":[)" + operations(12) + "]";
}

// Half are whole numbers, which take other paths through the canvas.
double RandomDocuments::number(double from, double to) {
  const double value = from + (to - from) * static_cast<double>(engine_() % 1000) / 1000;
  return to - from > 4 && oneIn(2) ? std::round(value) : value;
}

std::string RandomDocuments::oneOf(std::initializer_list<const char*> choices) {
  return choices.begin()[engine_() % choices.size()];
}

std::string RandomDocuments::size() {
  const double longest = oneIn(5) ? 280 : 50;
  const double width = number(longest / 2, longest);
  const double height = oneIn(3) ? width : number(longest / 4, longest);
  return fmt::format(R"("width":{},"height":{})", width, height);
}

std::string RandomDocuments::points(int count) {
  const double extent = oneIn(4) ? 260 : 60;
  std::string text = fmt::format("{}", number(0, extent));
  for (int i = 1; i < 2 * count; ++i) text += fmt::format(",{}", number(0, extent));
  return text;
}

std::string RandomDocuments::triangles() {
  const std::string text = R"("indices":[0,1,2,2,1,3],"positions":[)" + points(4) + "],";
  if (oneIn(3)) return text + R"("fill":)" + paint();
  if (oneIn(2)) return text + R"("src":"photo.png","uvs":[0,0,1,0,0,1,1,1])";
  return text + R"("colors":["red","gold","#0000ff80",)" + color() + "]";
}

std::string RandomDocuments::spans() {
  std::string text = R"("width":120,"align":"justify","decoration":{"line":")";
  text += oneOf({"underline", "line-through", "underline overline"});
  text += fmt::format(R"(","thickness":{}}},)", number(0.5, 5));
  text +=
      R"("spans":["a gap ",{"text":"jig saw","baseline":3,"background":{"padding":3,"radius":4,)";
  text += R"("fill":)" + paint();
  return text + R"(}},{"src":"disc.png")" + oneOf({"", R"(,"fill":"teal")"}) + "}]";
}

std::string RandomDocuments::emitter() {
  std::string text = R"("maxParticles":30,"particleLifespan":1,"speed":50,"angleVariance":180,)";
  text += fmt::format(R"("startParticleSize":{},"startColor":")", number(4, 30));
  text += hexColor() + R"(","rotationEnd":)" + oneOf({"0", "200"});
  return text +
         oneOf({"", R"(,"textureFileName":"disc.png")", R"(,"textureFileName":"photo.png")"});
}

std::string RandomDocuments::content() {
  std::string text = R"("type":)";
  const auto pick = engine_();
  switch (pick % 12) {
    case 0:
    case 1:
      text += R"("rect",)" + size();
      text += oneOf({"", R"(,"radius":9)"});
      text += border();
      return text + "," + style(true);
    case 2:
      text += R"("ellipse",)" + size() + ",";
      break;
    case 3:
      text += R"("line","points":[)" + points(4) + "],";
      break;
    case 4:
      text += fmt::format(R"("text","size":{},)", number(9, 40));
      if (oneIn(2)) return text + spans() + "," + style(false);
      text += R"("text":")" + oneOf({"Hamburg", "fjord 42", "Wavy quiz"}) + R"(",)";
      text += textMarks();
      break;
    case 5:
      return text + R"("image","src":"disc.png")" + imagePaints();
    case 6:
      if (oneIn(2)) return text + R"("particles",)" + emitter();
      if (pick / 12 % 2 == 0) {
        constexpr std::array kLooks{"", R"(,"width":70)", R"(,"sampling":"nearest")"};
        return text + R"("tilemap","src":"map.tmx")" + kLooks[pick / 24 % kLooks.size()];
      }
      return text + R"("image","src":"photo.png")";
    case 7:
      return text + R"("triangles",)" + triangles();
    case 8:
      text += fmt::format(R"("points","size":{},)", number(1, 14));
      text += R"("points":[)" + points(6) + "],";
      return text + R"("fill":)" + paint();
    case 9:
      text += R"("backdropBlur",)" + size();
      text += fmt::format(R"(,"blur":{})", number(1, 20));
      return text + oneOf({"", R"(,"radius":7)"});
    case 10:
      text += R"("qr","text":"offstage",)" + size();
      return text + R"(,"fill":)" + paint();
    default:
      text += R"("image","src":"photo.png","fit":"cover",)" + size();
      text += oneOf({"", R"(,"radius":7)", R"(,"sampling":"nearest")"});
      text += border();
      text += imagePaints();
      return text + shadows(true);
  }
  return text + style(false);
}

std::string RandomDocuments::drawable() {
  std::string text = content();
  const double x = number(-30, 200);
  text += fmt::format(R"(,"x":{},"y":{})", x, number(-30, 150));
  if (oneIn(4)) text += fmt::format(R"(,"rotation":{})", oneIn(3) ? 90 : number(0, 360));
  if (oneIn(6)) text += fmt::format(R"(,"scale":[{},1])", number(0.5, 2));
  if (oneIn(6)) text += R"(,"opacity":0.5)";
  // With no box, a shader would follow the size of the frame, which some tests change.
  if (with_ == With::Shaders && text.find(R"("height")") != std::string::npos) text += shader();
  text += filterAndMask();
  return text + blend();
}

std::string RandomDocuments::clipShape() {
  if (oneIn(4)) return R"("d":"M)" + points(4) + R"(Z")";
  std::string text = fmt::format(R"("x":{},)", number(-20, 40));
  text += fmt::format(R"("width":{},"height":140)", number(80, 250));
  return oneIn(3) ? text + R"(,"radius":20)" : text;
}

std::string RandomDocuments::node(int depth) {
  std::string text = "{" + (depth == 0 ? R"("x":0)" : drawable());
  if (oneIn(4)) text += R"(,"z":)" + oneOf({"-1", "1"});
  if (oneIn(6)) text += R"(,"globalZ":)" + oneOf({"-1", "1", "2"});
  if (depth == 2 || (depth == 1 && !oneIn(3))) return text + "}";
  if (oneIn(4)) text += R"(,"layer":{)" + effects() + "}";
  if (oneIn(6)) {
    text += R"(,"clip":{"stencil":)" + node(2);
    text += oneOf({"}", R"(,"inverted":true})", R"(,"alphaThreshold":0.3})"});
  } else if (oneIn(4)) {
    text += R"(,"clip":{)" + clipShape() + "}";
  }
  text += R"(,"children":[)" + node(depth + 1);
  for (int i = depth == 0 ? 8 : 2; i > 0; --i) text += "," + node(depth + 1);
  return text + "]}";
}

std::string RandomDocuments::operations(int count, int depth) {
  std::string text = "{" + drawable() + "}";
  for (int i = 1; i < count; ++i) {
    if (depth == 2 || !oneIn(4)) {
      text += ",{" + drawable() + "}";
      continue;
    }
    const std::string stack = oneOf({"Transform", "Clip", "Clip", "Tint", "Layer"});
    text += R"(,{"type":"push)" + stack + R"(",)";
    if (stack == "Transform") text += fmt::format(R"("rotation":{})", number(-20, 20));
    if (stack == "Clip") text += clipShape();
    if (stack == "Tint") text += R"("color":)" + color();
    if (stack == "Layer") text += effects();
    if (stack == "Layer") text += filterAndMask();
    if (stack == "Layer") text += blend();
    text += "}," + operations(3, depth + 1) + R"(,{"type":"pop)" + stack + R"("})";
  }
  return text;
}

}  // namespace offstage
