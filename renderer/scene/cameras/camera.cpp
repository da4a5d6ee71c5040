#include "renderer/scene/cameras/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace offstage::renderer {
namespace {

bool isPerspective(const protocol::Camera& camera) {
  return camera.projection == protocol::Camera::Projection::Perspective;
}

glm::dmat3 axesOf(const protocol::Camera& camera) {
  const double azimuth = radians(camera.azimuth);
  const double elevation = radians(camera.elevation);
  const glm::dvec3 level{std::sin(azimuth), 0, std::cos(azimuth)};
  glm::dvec3 back = level * std::cos(elevation) + glm::dvec3(0, std::sin(elevation), 0);
  if (camera.position) {
    back = vectorOf(*camera.position) - vectorOf(camera.target.value_or(protocol::Vec3{}));
    back = glm::length(back) > 0 ? glm::normalize(back) : glm::dvec3(0, 0, 1);
  }
  // Looking straight along `up`, any way round is as good.
  const glm::dvec3 away =
      (camera.position ? glm::dvec3(0, 0, 1) : level) * (back.y > 0 ? -1.0 : 1.0);
  glm::dvec3 right(0);
  for (const glm::dvec3& up : {glm::normalize(vectorOf(camera.up)), away, glm::dvec3(0, 1, 0)}) {
    if (glm::length(right) < 1e-9) right = glm::cross(up, back);
  }
  right = glm::normalize(right);
  return {right, glm::cross(back, right), back};
}

double halfFovSlope(const protocol::Camera& camera) { return std::tan(radians(camera.fov) / 2); }

// The part of the frame's width and height that is inside the margins.
double fillOf(const protocol::Camera& camera) { return std::max(1 - 2 * camera.margin, 0.01); }

}  // namespace

void Framing::FrustumBounds::add(const glm::dvec3& point, const glm::dvec2& slope) {
  const glm::dvec3 spread(slope * point.z, 0);
  low = glm::min(low, point - spread);
  high = glm::max(high, point + spread);
}

Framing::Framing(const protocol::Camera& camera, PixelSize size, double roll)
    : camera_(camera),
      size_(size),
      aspect_(1.0 * size.width / size.height),
      axes_(axesOf(camera) * glm::dmat3(toMatrix3d(Affine::rotation(-roll)))),
      slope_(isPerspective(camera) ? glm::dvec2(aspect_, 1) * halfFovSlope(camera) * fillOf(camera)
                                   : glm::dvec2(0)) {}

Framing::Pose Framing::pose() const {
  if (camera_.position) {
    const glm::dvec3 eye = vectorOf(*camera_.position);
    const double distance = glm::distance(eye, vectorOf(camera_.target.value_or(protocol::Vec3{})));
    return {eye * axes_, distance, camera_.height.value_or(2 * distance * halfFovSlope(camera_))};
  }
  FrustumBounds reach = meshes_.empty() ? planes_ : meshes_;
  if (reach.empty()) reach = {glm::dvec3(-1), glm::dvec3(1)};
  const glm::dvec3 center =
      camera_.target ? vectorOf(*camera_.target) * axes_ : (reach.low + reach.high) / 2.0;
  const glm::dvec3 half = glm::max(reach.high - center, center - reach.low);
  const double size = std::max(2 * std::max(half.y, half.x / aspect_), 1e-9);
  const double eyeZ =
      isPerspective(camera_) ? std::max(half.x / slope_.x, half.y / slope_.y) : reach.high.z + size;
  return {
      {center.x, center.y, eyeZ}, eyeZ - center.z, camera_.height.value_or(size / fillOf(camera_))};
}

glm::dmat4 Framing::projection(const Pose& pose) const {
  // The default depth range holds every point that was added, with room to spare.
  const double target = pose.eye.z - pose.targetDistance;
  const double nearest = pose.eye.z - std::max({meshes_.high.z, planes_.high.z, target});
  const double farthest = pose.eye.z - std::min({meshes_.low.z, planes_.low.z, target});
  const double far =
      camera_.far.value_or(std::max({2 * farthest, 2 * camera_.near.value_or(0), 1e-6}));
  if (isPerspective(camera_)) {
    const double near = camera_.near.value_or(std::clamp(nearest / 2, far / 20'000, far / 2));
    return glm::perspective(radians(camera_.fov), aspect_, near, far);
  }
  const glm::dvec2 half = glm::dvec2(aspect_, 1) * pose.height / 2.0;
  return glm::ortho(-half.x, half.x, -half.y, half.y, camera_.near.value_or(0), far);
}

Viewpoint Framing::finish() const {
  const Pose chosen = pose();
  const glm::dmat4 toEye =
      glm::translate(glm::dmat4(1), -chosen.eye) * glm::dmat4(glm::transpose(axes_));
  const glm::dmat4 toClip = projection(chosen);
  const glm::dvec4 target = toClip * glm::dvec4(0, 0, -chosen.targetDistance, 1);
  const Affine toPixels = Affine::between({-1, 1, 1, -1}, toRect(size_));
  const bool empty = meshes_.empty() && planes_.empty();
  const double front = empty ? chosen.eye.z : std::max(meshes_.high.z, planes_.high.z);
  const double back = empty ? chosen.eye.z : std::min(meshes_.low.z, planes_.low.z);
  const double nearest = camera_.near.value_or(std::max(chosen.eye.z - front, 0.0));
  const double farthest = camera_.far.value_or(chosen.eye.z - back);
  // All that lies at one distance is white.
  const double range = std::max(farthest - nearest, 1e-2 * nearest + 1e-12);
  return {
      .toDevice = toMatrix3d(toPixels) * toClip * toEye,
      .distance = glm::dvec4(-axes_[2], chosen.eye.z),
      .flatDepth = target.w > 0 ? std::clamp(target.z / target.w, -0.999999, 0.999999) : -0.999999,
      .axes = axes_,
      .eye = axes_ * chosen.eye,
      .perspective = isPerspective(camera_),
      .nearest = nearest,
      .farthest = nearest + range,
      .flatGrey = std::clamp(1 - (chosen.targetDistance - nearest) / range, 0.0, 1.0)};
}

}  // namespace offstage::renderer
