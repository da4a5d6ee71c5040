#include "renderer/scene/picture_recorder.hpp"

#include "renderer/layout/arrangement.hpp"
#include "renderer/scene/node_visitor.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {
namespace {

// Clearing, reading back and encoding.
constexpr double kOutputWorkPerPixel = 3;

// Reading a value and visiting what it describes, even if that draws nothing.
double readingWork(const protocol::Json& value) {
  constexpr double kObjectWork = 130;
  constexpr double kValueWork = 4;
  constexpr double kWorkPerPathByte = 6;
  constexpr double kWorkPerStringByte = 0.1;
  const protocol::Json::Kind kind = value.kind();
  double work = kind == protocol::Json::Kind::Object ? kObjectWork : kValueWork;
  if (kind == protocol::Json::Kind::String) {
    work += (value.key() == "d" ? kWorkPerPathByte : kWorkPerStringByte) * value.string().size();
  } else if (kind == protocol::Json::Kind::Object || kind == protocol::Json::Kind::Array) {
    for (const protocol::Json& item : value.items()) work += readingWork(item);
  }
  return work;
}

const protocol::Picture& pictureOf(const protocol::Document& document,
                                   std::optional<size_t> texture) {
  return texture ? document.textures[*texture].picture : document.picture;
}

bool hasDepth(const protocol::Node& node) {
  const auto* clip = std::get_if<protocol::StencilClip>(node.clip.get());
  return node.drawable.visible &&
         (protocol::starts3d(node) || (clip != nullptr && hasDepth(*clip->stencil)) ||
          std::any_of(node.children.begin(), node.children.end(), hasDepth));
}

}  // namespace

PictureRecorder::PictureRecorder(const protocol::Document& first, Libraries& libraries,
                                 AssetLoader& assets, WorkMeter& work)
    : first_(first),
      libraries_(libraries),
      work_(work),
      images_(assets, libraries.images, work),
      models_(libraries.models, images_, work),
      measurer_(first, images_, libraries.typesetter, work) {
  if (!first.frames) return;
  blame(first.json, "frames", [&] {
    work.chargeOnce(digestOf("later frames"), (first.frames->count - 1) * readingWork(*first.json),
                    "reading the document for each frame");
  });
}

Size PictureRecorder::logicalSizeOf(const protocol::Picture& picture) {
  if (picture.width && picture.height) return {1.0 * *picture.width, 1.0 * *picture.height};
  const Size root = measurer_.measure(picture.scene->drawable).size;
  // A sliver of a photo is still a pixel wide; a root with no size at all is an error.
  const auto rounded = [](double side) { return side > 0 ? std::max(1.0, std::round(side)) : 0; };
  return {picture.width ? *picture.width : rounded(root.width),
          picture.height ? *picture.height : rounded(root.height)};
}

// One viewpoint serves every frame, so that a turning model neither jumps nor leaves the picture.
const Viewpoint& PictureRecorder::viewpointOf(std::optional<size_t> texture, PixelSize size) {
  if (const auto known = viewpoints_.find(texture); known != viewpoints_.end())
    return known->second;
  Framing framing(first_.camera, size);
  const double workBefore = work_.repeatedWork();
  const auto add = [&](const protocol::Document& document) {
    const Arrangement arrangement(document, pictureOf(document, texture), measurer_);
    survey(*pictureOf(document, texture).scene, first_.yUp, measurer_, models_, work_, framing);
  };
  add(first_);
  const protocol::Frames frames = first_.frames.value_or(protocol::Frames{});
  for (int i = 1; i < frames.count; ++i) {
    add(protocol::readDocumentAt(*first_.json, libraries_.limits, first_.time + i / frames.fps));
  }
  work_.markUnrepeated(work_.repeatedWork() - workBefore);
  return viewpoints_[texture] = framing.finish(first_.lights);
}

Recording PictureRecorder::record(const protocol::Document& document,
                                  std::optional<size_t> texture) {
  const protocol::Picture& picture = pictureOf(document, texture);
  const protocol::Json* json = texture ? document.textures[*texture].json : document.json;
  Arrangement arrangement(document, picture, measurer_);
  const Size logical = logicalSizeOf(picture);
  const PixelSize size = blame(json, picture.width ? "height" : "width", [&] {
    return protocol::outputSize(logical, document.pixelRatio, libraries_.limits);
  });
  arrangement.fillWithRoot(picture,
                           {size.width / document.pixelRatio, size.height / document.pixelRatio});
  work_.charge(kOutputWorkPerPixel * static_cast<double>(size.area()), "making the output");

  std::optional<const Viewpoint*> viewpoint;
  const auto findViewpoint = [&] {
    if (!viewpoint)
      viewpoint = picture.scene && hasDepth(*picture.scene) ? &viewpointOf(texture, size) : nullptr;
    return *viewpoint;
  };
  Canvas canvas(size, libraries_.bitmaps, libraries_.limits, work_);
  const Stage stage{canvas, measurer_, models_, logical, document.depthTest2d, findViewpoint};
  const View view{.transform = Affine::scaling(document.pixelRatio, document.pixelRatio),
                  .clip = {{0, 0, 1.0 * size.width, 1.0 * size.height}}};
  if (picture.background)
    canvas.paintBackground(*picture.background, {json->find("background")}, logical, view);
  if (picture.scene) {
    View root = view;
    root.yUp = document.yUp;
    if (root.yUp) root.transform = view.transform * Affine{1, 0, 0, -1, 0, logical.height};
    canvas.group([&] { NodeVisitor(stage).visit(*picture.scene, root); });
  }
  ListPlayer(stage).play(picture.draw, view);
  return canvas.finish();
}

}  // namespace offstage::renderer
