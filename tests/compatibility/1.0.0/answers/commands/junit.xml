<?xml version="1.0"?>
<testsuites name="offstage" tests="5" failures="3" errors="1" time="0.117">
  <testsuite name="offstage" tests="5" failures="3" errors="1" time="0.117">
    <testcase name="broken" classname="offstage" time="0.000">
      <error message="error unknown_key at /zzz: Unknown key &quot;zzz&quot; in a document. Allowed: version, pixelRatio, time, width, height, background, scene, draw, yAxis, camera, lights, depthTest2d, textures, frames, fonts, batching, output, params, strict, expect">error unknown_key at /zzz: Unknown key "zzz" in a document. Allowed: version, pixelRatio, time, width, height, background, scene, draw, yAxis, camera, lights, depthTest2d, textures, frames, fonts, batching, output, params, strict, expect
</error>
    </testcase>
    <testcase name="changed" classname="offstage" time="0.020">
      <failure message="64 pixels differ (12.5%) by up to 108, in 1 region">64 pixels differ (12.5%) by up to 108, in 1 region
  8x8 at 4,4: box
  the document changed
</failure>
    </testcase>
    <testcase name="missing" classname="offstage" time="0.000">
      <failure message="the golden inputs/suite/missing.golden.png is missing; --update writes it">the golden inputs/suite/missing.golden.png is missing; --update writes it
</failure>
    </testcase>
    <testcase name="over-budget" classname="offstage" time="0.000">
      <failure message="nodes is 1; the budget is at least 5">nodes is 1; the budget is at least 5
</failure>
    </testcase>
    <testcase name="passes" classname="offstage" time="0.000" />
  </testsuite>
</testsuites>
