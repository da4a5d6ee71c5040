// Draws iChannel0 as dots, which are larger where it is lighter.

uniform float pitch;
uniform vec3 paper;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 center = (floor(fragCoord / pitch) + 0.5) * pitch;
  vec3 ink = texture(iChannel0, center / iResolution.xy).rgb;
  float radius = 0.5 * pitch * sqrt(max(ink.r, max(ink.g, ink.b)));
  float covered = clamp(radius - distance(fragCoord, center) + 0.5, 0.0, 1.0);
  fragColor = vec4(mix(paper, ink, covered), texture(iChannel0, fragCoord / iResolution.xy).a);
}
