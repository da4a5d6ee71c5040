// Comes before a user's code, whose guards call these.

uniform vec2 offstage_origin;  // Of the target, in the box.

vec4 offstage_place() { return vec4(gl_FragCoord.xy + offstage_origin, 0.5, 1.0); }

int offstage_turns = 0;
bool offstage_discarded = false;

bool offstage_turn() { return !offstage_discarded && ++offstage_turns <= offstage_mostTurns; }

// The subtree is filtered while it is premultiplied, so that its edges do not darken.
struct offstage_Channel {
  sampler2D texels;
  bool premultiplied;
  int lastLevel;
};

vec4 offstage_straight(bool premultiplied, vec4 color) {
  return premultiplied && color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : color;
}

ivec2 offstage_textureSize(offstage_Channel c, int level) {
  return max(textureSize(c.texels, 0) >> clamp(level, 0, c.lastLevel), 1);
}

// As in WebGL, there is nothing outside the image.
vec4 offstage_texelFetch(offstage_Channel c, ivec2 at, int level) {
  int levelWithin = clamp(level, 0, c.lastLevel);
  ivec2 within = clamp(at, ivec2(0), offstage_textureSize(c, level) - 1);
  vec4 color = offstage_straight(c.premultiplied, texelFetch(c.texels, within, levelWithin));
  return within == at && levelWithin == level ? color : vec4(0.0);
}

vec4 offstage_texture(offstage_Channel c, vec2 at) {
  return offstage_straight(c.premultiplied, texture(c.texels, at));
}
vec4 offstage_texture(offstage_Channel c, vec2 at, float bias) {
  return offstage_straight(c.premultiplied, texture(c.texels, at, bias));
}
vec4 offstage_textureLod(offstage_Channel c, vec2 at, float level) {
  return offstage_straight(c.premultiplied, textureLod(c.texels, at, level));
}
vec4 offstage_textureGrad(offstage_Channel c, vec2 at, vec2 dx, vec2 dy) {
  return offstage_straight(c.premultiplied, textureGrad(c.texels, at, dx, dy));
}

vec2 offstage_projected(vec3 at) { return at.xy / at.z; }
vec2 offstage_projected(vec4 at) { return at.xy / at.w; }
vec2 offstage_step(offstage_Channel c, ivec2 texels, float level) {
  return vec2(texels) / vec2(offstage_textureSize(c, int(level)));
}

vec4 offstage_textureProj(offstage_Channel c, vec3 at) {
  return offstage_texture(c, offstage_projected(at));
}
vec4 offstage_textureProj(offstage_Channel c, vec4 at) {
  return offstage_texture(c, offstage_projected(at));
}
vec4 offstage_textureProjLod(offstage_Channel c, vec3 at, float level) {
  return offstage_textureLod(c, offstage_projected(at), level);
}
vec4 offstage_textureProjLod(offstage_Channel c, vec4 at, float level) {
  return offstage_textureLod(c, offstage_projected(at), level);
}
vec4 offstage_textureOffset(offstage_Channel c, vec2 at, ivec2 by) {
  return offstage_texture(c, at + offstage_step(c, by, 0.0));
}
vec4 offstage_textureLodOffset(offstage_Channel c, vec2 at, float level, ivec2 by) {
  return offstage_textureLod(c, at + offstage_step(c, by, level), level);
}
vec4 offstage_textureGradOffset(offstage_Channel c, vec2 at, vec2 dx, vec2 dy, ivec2 by) {
  return offstage_textureGrad(c, at + offstage_step(c, by, 0.0), dx, dy);
}
vec4 offstage_texelFetchOffset(offstage_Channel c, ivec2 at, int level, ivec2 by) {
  return offstage_texelFetch(c, at + by, level);
}

#define offstage_texture2D offstage_texture
#define offstage_texture2DLod offstage_textureLod
#define offstage_texture2DLodEXT offstage_textureLod
