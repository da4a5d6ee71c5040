// A ball of glass, which bends each colour of iChannel0 by a different amount.

uniform float strength;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 at = 2.0 * fragCoord / iResolution.xy - 1.0;
  vec3 normal = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0)));
  vec3 color;
  for (int part = 0; part < 3; ++part) {
    vec2 seen = at * (1.0 - (strength + 0.012 * float(part)) * normal.z);
    color[part] = texture(iChannel0, 0.5 + 0.5 * seen)[part];
  }
  color += 0.04 + 0.4 * pow(1.0 - normal.z, 3.0);
  color += 0.8 * pow(max(dot(normal, normalize(vec3(-0.5, 0.7, 0.5))), 0.0), 70.0);
  fragColor = vec4(color, 1.0);
}
