#include "renderer/environment/studio.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace offstage::renderer {
namespace {

// A rectangle that faces the middle of the room from a unit away.
class StudioPanel {
 public:
  StudioPanel(const glm::vec3& place, float width, float height, float light)
      : center_(glm::normalize(place)),
        across_(glm::normalize(glm::cross({0, 1, 0}, center_)) * (2 / width)),
        up_(glm::normalize(glm::cross(center_, across_)) * (2 / height)),
        light_(light) {}

  float towards(const glm::vec3& direction) const {
    const float ahead = glm::dot(direction, center_);
    if (ahead < 0.5F) return 0;
    const float x = std::abs(glm::dot(direction, across_)) / ahead;
    const float y = std::abs(glm::dot(direction, up_)) / ahead;
    const float dimming = 1 - 0.2F * (x * x + y * y);
    return light_ * dimming * glm::smoothstep(1.06F, 0.9F, x) * glm::smoothstep(1.06F, 0.9F, y);
  }

 private:
  glm::vec3 center_;
  glm::vec3 across_;
  glm::vec3 up_;
  float light_;
};

// The floor is light, since upright metal reflects it. The walls are dark at their feet.
float studioRoomTowards(const glm::vec3& direction) {
  const float floor = 0.1F + 0.36F * glm::smoothstep(-0.95F, -0.2F, direction.y);
  const float wall = 0.1F + 0.32F * glm::smoothstep(-0.05F, 0.8F, direction.y);
  return floor + (wall - floor) * glm::smoothstep(-0.14F, -0.02F, direction.y);
}

}  // namespace

LightSphere studioSphere(int cells) {
  const StudioPanel lamps[] = {
      {{-0.3F, 0.6F, 0.85F}, 0.85F, 0.65F, 5.2F},  // The key, in front and to the left.
      {{1, 0.05F, 0.2F}, 0.32F, 1.7F, 3.2F},
      {{-0.9F, 0.05F, 0.05F}, 0.28F, 1.7F, 3.4F},
      {{0.25F, 0.5F, -0.9F}, 1, 0.45F, 3.6F},
      {{0.15F, 1, 0.05F}, 0.6F, 0.6F, 1.6F},
      // White cards on the floor.
      {{-0.3F, -0.5F, 0.85F}, 0.4F, 0.8F, 0.9F},
      {{-0.35F, -0.4F, -0.85F}, 0.45F, 0.9F, 1},
  };
  // These give polished metal its dark lines.
  const StudioPanel blackCards[] = {
      {{0.75F, -0.2F, 0.62F}, 0.22F, 1.6F, 0.9F},
      {{-0.75F, -0.2F, 0.5F}, 0.36F, 1.6F, 0.9F},
      {{0.75F, -0.2F, -0.55F}, 0.4F, 1.6F, 0.9F},
      {{-0.8F, -0.2F, -0.45F}, 0.25F, 1.6F, 0.9F},
  };
  return {cells, [&](int x, int y) {
            const glm::vec3 direction = LightSphere::directionAt(x, y, cells);
            float light = studioRoomTowards(direction);
            for (const StudioPanel& card : blackCards) light *= 1 - card.towards(direction);
            for (const StudioPanel& lamp : lamps) light += lamp.towards(direction);
            return glm::vec3(light);
          }};
}

}  // namespace offstage::renderer
