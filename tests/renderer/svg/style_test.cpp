#include "tests/renderer/svg/svg_files.hpp"

namespace offstage {
namespace {

// The colour of the second of three elements, under a style sheet.
Rgba fillUnder(std::string_view css, std::string_view attributes = "") {
  return pixelAt(pictureOf(fmt::format(
                     R"(<style><![CDATA[{}]]></style><g id="outer" class="p q" xml:lang="en-GB">
         <circle/><rect id="it" class="a b" data-k="one two" width="9" height="9" {}/><path/></g>)",
                     css, attributes)),
                 4, 4);
}

TEST(SvgStyle, MatchesSelectorsAsBrowsersDo) {
  for (const char* selector : {"*",
                               "rect",
                               "#it",
                               ".a.b",
                               "g > rect",
                               "svg .b",
                               "circle + rect",
                               "circle ~ *",
                               ":root .a",
                               "[data-k]",
                               "[data-k~=two]",
                               "[data-k^='one ']",
                               "[data-k$=WO i]",
                               "rect:nth-child(2n)",
                               "rect:nth-last-child(-n + 2)",
                               "rect:only-of-type",
                               "rect:not(.c, :hover)",
                               "rect:empty",
                               ":is(.z, .p) :where(rect)",
                               "g:has(> path) rect",
                               "rect:has(+ path)",
                               ":lang(en)",
                               "#\\69t"}) {
    EXPECT_EQ(fillUnder(fmt::format("{} {{ fill: red }}", selector), "fill='blue'"), kRed)
        << selector;
  }
  for (const char* selector :
       {"g", "RECT", ".c", "svg > rect", "path + rect", "rect:hover", "rect::before",
        "rect:first-child", "[data-k=one]", "rect:not(.a)", "rect:has(path)", ":lang(e)",
        "rect, 1 >", "rect, a:-moz-focusring", "> rect"}) {
    EXPECT_EQ(fillUnder(fmt::format("{} {{ fill: red }}", selector), "fill='blue'"), kBlue)
        << selector;
  }
}

TEST(SvgStyle, FollowsTheCascade) {
  for (const char* css :
       {"#it { fill: red } .a.b { fill: blue }", ".a { fill: blue } .b { FILL: Red }",
        "rect { fill: red !important } #it { fill: blue }", "rect { fill: red; fill: nonsense }",
        "g { fill: red } rect { fill: blue; fill: inherit }",
        "g { color: red; fill: currentColor }",
        "svg { color-scheme: dark } rect { fill: light-dark(blue, red) }",
        "rect { fill: red } @layer base { #it { fill: blue } }", "g { .a { fill: red } }",
        ".a { fill: blue; &.b { fill: red } }", "/* } */ rect { content: '}'; fill: red }",
        "@import url(x.css?a;b); @unknown { rect { fill: blue } } rect { fill: red }",
        "@supports (fill: red) and (not (-moz-x: 1)) { rect { fill: red } }"}) {
    EXPECT_EQ(fillUnder(css), kRed) << css;
  }
  EXPECT_EQ(fillUnder("#it { fill: blue }", "style='fill: red'"), kRed);
  EXPECT_EQ(fillUnder("rect { fill: red !important }", "style='fill: blue'"), kRed);
}

TEST(SvgStyle, IsForALightScreenOfItsOwnSize) {
  const auto applies = [](const char* query) {
    return fillUnder(fmt::format("@media {} {{ rect {{ fill: red }} }}", query)) == kRed;
  };
  for (const char* query :
       {"screen", "(prefers-color-scheme:light)", "print, (min-width: 100px)",
        "not all and (prefers-color-scheme: dark)", "(50px < width <= 100px)"}) {
    EXPECT_TRUE(applies(query)) << query;
  }
  for (const char* query :
       {"print", "(prefers-color-scheme: dark)", "screen and (min-width: 101px)",
        "(prefers-reduced-motion)", "(min-resolution: 2dppx)"}) {
    EXPECT_FALSE(applies(query)) << query;
  }
}

TEST(SvgStyle, SubstitutesVariables) {
  for (const char* css :
       {":root { --c: red } rect { fill: var(--c, blue) }",
        "rect { fill: var(--no, var(--nor, red)) }",
        "@property --c { syntax: '*'; initial-value: red } rect { fill: var(--c) }",
        ":root { --n: 0 } g { --n: 255 } rect { fill: rgb(var(--n) 0 0) }",
        "g { --a: red; --b: var(--a) } rect { --a: blue; fill: var(--b) }",
        "rect { --a: var(--b); --b: var(--a); fill: var(--a, red) }",
        "g { fill: red } rect { fill: blue; fill: var(--missing) }"}) {
    EXPECT_EQ(fillUnder(css), kRed) << css;
  }
  EXPECT_EQ(fillUnder("g { --c: red }", "fill='var(--c)'"), kRed);
  expectTwins({{R"x(<symbol id="s"><rect width="9" height="9" fill="var(--c)"/></symbol>
                    <use href="#s" style="--c:red"/><use href="#s" x="9" style="--c:blue"/>)x",
                R"(<path d="M0 0h9v9H0" fill="red"/><path d="M9 0h9v9H9" fill="blue"/>)"}});
}

TEST(SvgStyle, ReadsTheColoursOfCss4) {
  // The first six are one green.
  constexpr Rgba kGreen{0, 128, 0, 255};
  for (const auto& [text, color] : std::initializer_list<std::pair<const char*, Rgba>>{
           {"lab(46.2775% -47.5621 48.5837)", kGreen},
           {"lch(46.2775% 67.9892 134.3912)", kGreen},
           {"oklab(51.975% -0.1403 0.10768)", kGreen},
           {"oklch(51.975% 0.17686 142.495)", kGreen},
           {"color(display-p3 0.21604 0.49418 0.13151)", kGreen},
           {"hwb(120 0% 49.8%)", kGreen},
           {"light-dark(red, blue)", kRed},
           {"color-mix(in srgb, red 25%, blue)", {64, 0, 191, 255}},
           {"rgb(calc(250 + 5) 0 0)", kRed},
           {"Canvas", {255, 255, 255, 255}}}) {
    EXPECT_LE(distance(fillUnder(fmt::format("rect {{ fill: {} }}", text)), color), 1) << text;
  }
}

TEST(SvgStyle, ReadsLengthsAndTransforms) {
  const std::string plain = R"(<rect x="20" y="10" width="32" height="50"/>)";
  expectTwins(
      {{R"x(<rect x="20vw" y="calc(2 * (4px + 1%))" width="2rem" height="min(50%, 1in)"/>)x",
        plain},
       {R"(<rect style="x:20px; y:10px; width:2em; height:50px" width="1"/>)", plain},
       {R"x(<path style="d: path('M20 10h32v50h-32z')"/>)x", plain},
       {R"x(<rect width="32" height="50" style="transform: translate(20%, 10px)"/>)x", plain},
       {R"x(<rect width="32" height="50" transform="translate(20,10)" style="transform: rotate(9)"/>)x",
        plain},
       {R"x(<rect x="48" y="40" width="32" height="50" transform="rotate(180)" transform-origin="center"/>)x",
        plain},
       {R"(<rect x="11" y="19" width="50" height="32"
                style="transform-box: fill-box; transform-origin: 50% 50%; rotate: 90deg"/>)",
        plain}});
}

TEST(SvgStyle, ShowsAnAnimationAsItEnds) {
  const std::string keyframes = "@keyframes k { from { fill: lime } to { fill: red } }";
  EXPECT_EQ(fillUnder(keyframes + "rect { fill: blue; animation: 1s ease k forwards }"), kRed);
  EXPECT_EQ(fillUnder(keyframes + "rect { fill: blue; animation: k 1s }"), kBlue);
  expectTwins({{R"(<rect width="1" height="9"><animate attributeName="width" values="1;50" dur="1s"
                   fill="freeze"/><set attributeName="height" to="1" begin="click"/></rect>)",
                R"(<rect width="50" height="9"/>)"}});
}

TEST(SvgStyle, NamesWhatItDoesNotDraw) {
  const auto styled = [](const char* css) {
    return fmt::format(R"(<style>{}</style><rect width="9" height="9"/><text y="50">a</text>)",
                       css);
  };
  for (
      const auto& [body, feature] : std::initializer_list<std::pair<std::string, const char*>>{
          {styled("svg { background: linear-gradient(red, blue) }"), "its background-image"},
          {styled("svg { border: 1px solid }"), "its border"},
          {styled("svg { margin: 9px auto }"), "its margin"},
          {styled("svg { border-radius: 9px 0 }"), "its border-radius"},
          {styled("@scope (svg) { rect { fill: red } }"), "its @scope rule"},
          {styled("@import 'data:text/css,*{fill:red}';"), "its @import rule"},
          {styled(":nth-child(1 of rect) { fill: red }"), "its :nth-child(of) rule"},
          {styled("text { text-decoration: underline wavy }"), "its text-decoration-style"},
          {styled("p { background: red }") +
               R"(<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>)",
           "foreignObject"},
          {styled("rect { offset-path: circle() }"), "its offset-path"},
          {styled("rect { mask: linear-gradient(red, #0000) }"), "its CSS mask"},
          {styled("rect { mix-blend-mode: plus-lighter }"), "plus-lighter"},
          {styled("rect { transform: perspective(9px) rotateY(9deg) }"), "value of its transform"},
          {styled("svg { fill: rgb(from red r g b) }"), "value of its fill"},
          {styled("rect { clip-path: shape(from 0 0, line to 9px 9px) }"), "its clip-path"},
          {styled("svg { font-size-adjust: 2 }"), "its font-size-adjust"},
          {styled("@keyframes k { 0% { opacity: 0 } } rect { animation: k 1s infinite }"),
           "its animation"},
          {R"(<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml">a</p></foreignObject>)",
           "foreignObject"}}) {
    const RenderedFrame frame = drawn(squareOf(body));
    ASSERT_EQ(frame.warnings.size(), 1) << body;
    EXPECT_THAT(frame.warnings[0].detail, testing::HasSubstr(feature));
  }
}

TEST(SvgStyle, IsQuietAboutWhatChangesNoPicture) {
  const std::string plain = R"(<rect width="9" height="9"/>)";
  for (
      const char* more :
      // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): long styles are wrapped.
      {"<style>.unused { offset-path: circle(); fill: var(--x) } rect:hover { outline: solid "
       "}</style>",
       "<style>rect { cursor: pointer; transition: all 1s; padding: 1px; border: solid; outline: 0;"
       " -inkscape-font-specification: x; font-size-adjust: 2; made-up: 1 } svg { border: none "
       "}</style>",
       "<style>svg { margin: 0 auto; position: absolute; top: 0; border-radius: 0 }</style>",
       R"(<text style="font-variant-east-asian: full-width; font-variation-settings: 'wght' 400" y="-50">a</text>)",
       R"(<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml" style="border: 0; background: none"/></foreignObject>)",
       "<style>@keyframes k { 0% { opacity: 1 } } rect { animation: k 1s infinite }</style>",
       R"(<metadata><x:a xmlns:x="x" href="http://example.com/"><image href="a.png"/></x:a></metadata>)",
       R"(<defs><image href="a.png"/></defs><image display="none" href="a.png"/><a href="b.html"/>)",
       R"(<foreignObject width="0" height="0"><p xmlns="http://www.w3.org/1999/xhtml">a</p></foreignObject>)",
       R"(<switch><foreignObject requiredExtensions="x" width="9" height="9"><b>a</b></foreignObject></switch>)",
       R"(<flowRoot><flowPara>Browsers skip it too</flowPara></flowRoot><script>a()</script>)"}) {
    expectTwins({{more + plain, plain}});
  }
}

}  // namespace
}  // namespace offstage
