// Comes after a user's code, which may have hidden any built-in function, so it calls none.

uniform bool offstage_opaque;
uniform int offstage_two;
out vec4 offstage_color;

// What is not a number becomes 0.
float offstage_fraction(float x) { return x > 0.0 ? (x < 1.0 ? x : 1.0) : 0.0; }

void main() {
  vec4 color = vec4(0.0);
  mainImage(color, offstage_place().xy);
  float alpha = offstage_discarded ? 0.0 : offstage_opaque ? 1.0 : offstage_fraction(color.a);
  offstage_color = alpha * vec4(offstage_fraction(color.r), offstage_fraction(color.g),
                                offstage_fraction(color.b), 1.0);
#if offstage_hasLoops
  // llvmpipe counts the turns of several pixels together. Once it has cut a loop short, it lets
  // none turn twice. The device counts the pixels that were not discarded.
  int turns = 0;
  while (turns < offstage_two) ++turns;
  if (turns != offstage_two || offstage_turns > offstage_mostTurns) discard;
#endif
}
