// Burns iChannel0 away from the right, as `amount` goes from 0 to 1.

uniform float amount;
uniform vec3 ember;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 at = fragCoord / iResolution.xy;
  vec2 swirl = 9.0 * at;
  float ragged = 0.0;
  for (float scale = 1.0; scale < 9.0; scale *= 2.0) {
    swirl += sin(swirl.yx * scale + scale) / scale;
    ragged += sin(swirl.x * scale) * sin(swirl.y * scale) / scale;
  }
  float left = 1.0 - amount - at.x + 0.3 * (at.y - 0.5) + 0.06 * ragged;
  fragColor = texture(iChannel0, at);
  fragColor.rgb *= smoothstep(0.0, 0.16, left);
  fragColor.rgb += 1.8 * ember * (1.0 - smoothstep(0.0, 0.06, left));
  fragColor.a *= smoothstep(0.0, 1.5 * fwidth(left), left);
}
