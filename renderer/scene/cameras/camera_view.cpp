#include "renderer/scene/cameras/camera_view.hpp"

namespace offstage::renderer {
namespace {

PixelRect nearestPixels(const Rect& rect) {
  const auto nearest = [](double edge) { return std::floor(edge + 0.5); };
  return roundOut(
      {nearest(rect.left), nearest(rect.top), nearest(rect.right), nearest(rect.bottom)});
}

}  // namespace

CameraView::CameraView(const protocol::SceneCamera& camera, const PictureAxes& picture)
    : zoom_(camera.zoom),
      pixelRatio_(picture.pixelRatio),
      viewport_{0, 0, picture.pixels.width, picture.pixels.height} {
  Affine toPixels = Affine::scaling(pixelRatio_, pixelRatio_);
  if (picture.yUp) toPixels = toPixels * Affine::flipping(picture.logical.height);
  const Rect whole = toRect(viewport_);
  const Rect written = camera.viewport.value_or(toRect(picture.logical));
  if (camera.viewport) viewport_ = nearestPixels(toPixels.boundsOf(written));

  const Vec2 center = camera.center.value_or(Vec2{written.width() / 2, written.height() / 2});
  const Affine toPicture = Affine::translation(written.center()) *
                           Affine::rotation(picture.yUp ? camera.rotation : -camera.rotation) *
                           Affine::scaling(zoom_, zoom_) * Affine::translation(center * -1);
  scene_ = {.transform = toPixels * toPicture,
            .clip = {toRect(viewport_).intersected(whole)},
            .yUp = picture.yUp};
}

View CameraView::screen() const {
  return {.transform = {pixelRatio_, 0, 0, pixelRatio_, 1.0 * viewport_.left, 1.0 * viewport_.top},
          .clip = scene_.clip};
}

Viewpoint CameraView::placed(Viewpoint framed) const {
  const Rect viewport = toRect(viewport_);
  const Affine toPicture = Affine::translation(viewport.center()) * Affine::scaling(zoom_, zoom_) *
                           Affine::translation({-viewport.width() / 2, -viewport.height() / 2});
  framed.toDevice = toMatrix3d(toPicture) * framed.toDevice;
  return framed;
}

}  // namespace offstage::renderer
