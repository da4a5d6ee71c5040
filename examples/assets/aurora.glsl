// Northern lights over hills.

uint scramble(uvec2 cell) {
  uint bits = cell.x * 747796405u + cell.y * 2891336453u;
  bits = (bits ^ (bits >> 15)) * 277803737u;
  return bits ^ (bits >> 13);
}

float chance(vec2 cell) { return float(scramble(uvec2(ivec2(cell) + 4096)) & 0xffffu) / 65535.0; }

float noise(float x, float row) {
  float cell = floor(x);
  return mix(chance(vec2(cell, row)), chance(vec2(cell + 1.0, row)), smoothstep(0.0, 1.0, x - cell));
}

vec3 curtain(vec2 at, float number) {
  float drift = at.x + 0.05 * iTime + number;
  float above = at.y - 0.36 - 0.1 * number - 0.12 * sin(2.6 * drift) - 0.04 * sin(7.0 * drift + number);
  float rays = 0.5 + 0.3 * noise(30.0 * drift + 4.0 * at.y, number) + 0.2 * noise(90.0 * drift, number);
  float glow = smoothstep(-0.04, 0.02, above) * exp(-max(above, 0.0) * 4.5 / rays);
  vec3 color = mix(vec3(0.1, 1.0, 0.6), vec3(0.7, 0.2, 1.0), smoothstep(0.0, 0.3, above));
  return color * glow * rays * (0.8 - 0.2 * number);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 at = fragCoord / iResolution.y;
  vec3 color = mix(vec3(0.06, 0.16, 0.3), vec3(0.02, 0.03, 0.1), at.y);
  for (float number = 0.0; number < 3.0; ++number) color += curtain(at, number);
  color += 0.7 * at.y * smoothstep(0.997, 1.0, chance(floor(fragCoord)));

  for (float range = 0.0; range < 2.0; ++range) {
    float top = 0.16 - 0.11 * range + 0.13 * noise(3.0 * at.x, 7.0 + range) + 0.03 * noise(13.0 * at.x, range);
    vec3 hill = vec3(0.03, 0.08, 0.16) * (1.0 - 0.6 * range);
    color = mix(color, hill, clamp((top - at.y) * iResolution.y, 0.0, 1.0));
  }
  fragColor = vec4(color, 1.0);
}
