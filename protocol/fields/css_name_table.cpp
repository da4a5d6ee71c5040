#include "protocol/fields/css_name_table.hpp"

namespace offstage::protocol {
namespace {

// These come first, because a family of names further on would take them.
constexpr CssName kCssExceptions[] = {
    {"borderimage* bordercollapse borderspacing", "", ""},
    {"borderstyle", "", R"(a "border" is solid, but a "stroke" takes a "dash")"},
    {"backgroundclip webkitbackgroundclip", "", R"(give the text a gradient as its "fill")"},
    {"backgroundblendmode backgroundsize backgroundposition* backgroundrepeat backgroundorigin "
     "backgroundattachment",
     "", R"(put an "image" behind it, with "fit", "focus", "repeat" or "blend")"},
    {"textdecorationstyle textdecorationskip* textunderlineposition", "", ""},
    {"gridtemplateareas gridarea gridauto* gridcolumnstart gridrowstart", "",
     R"(children fill the cells in order, each with its "span")"},
    {"fontpalette fontsizeadjust fontsynthesis* fontlanguageoverride", "", ""},
    {"maskborder* maskclip maskcomposite maskorigin maskposition maskrepeat masksize", "",
     R"(a "mask" can be a node, with its own place and size)"},
};

constexpr CssName kCssNamesInParts[] = {
    {"fill", "color", ""},
    {"color colour", "fill", ""},
    {"offsetx dx", "x", ""},
    {"offsety dy", "y", ""},
    {"blurradius radius stddeviation", "blur", ""},
    {"spreadradius", "spread", ""},
    {"fontfamily name", "family", ""},
    {"colorstops colors", "stops", ""},
    {"background*", "background", ""},
};

constexpr CssName kCssNamesOfNodes[] = {
    {"padding*", "layout.padding", "to pad a text, put it in a node that has this"},
    {"gap rowgap columngap gridgap gridrowgap gridcolumngap", "layout.gap", ""},
    {"flexdirection flexflow direction", "layout.direction", ""},
    {"flexwrap wrap", "layout.wrap", ""},
    {"alignitems placeitems justifyitems align", "layout.align", ""},
    {"justifycontent placecontent justify", "layout.justify", ""},
    {"grid gridtemplate gridtemplatecolumns columns", "layout.columns", ""},
    {"gridtemplaterows rows", "layout.rows", ""},
    {"display", "layout", R"(for none, write "visible": false)"},
    {"flex", "grow", R"(flex: 1 is "grow": 1 with "basis": 0)"},
    {"flexgrow grow", "grow", ""},
    {"flexshrink shrink", "shrink", ""},
    {"flexbasis basis", "basis", ""},
    {"placeself alignself", "alignSelf", ""},
    {"gridcolumn* gridrow* colspan rowspan span", "span", ""},
    {"margin*", "margin", "it takes [top, right, bottom, left]"},
    {"top", "inset.top", ""},
    {"right", "inset.right", ""},
    {"bottom", "inset.bottom", ""},
    {"left", "inset.left", ""},
    {"inset*", "inset", ""},
    {"position", "inset", R"(or "absolute" with "x" and "y")"},
    {"zindex", "z", ""},
    {"overflow overflowx overflowy clippath", "clip", ""},
    {"isolation", "layer", ""},
    {"edges", "layer.edges", ""},
    {"perspective* rotatex rotatey transformstyle", "transform3d", ""},
    {"animation* transition* keyframes", "animate", ""},
};

constexpr CssName kCssNamesOfDrawables[] = {
    {"transform", "rotation",
     R"(a transform is written as "x", "y", "rotation", "scale" and "skew")"},
    {"rotate angle", "rotation", ""},
    {"translate translatex cx", "x", ""},
    {"translatey cy", "y", ""},
    {"scalex scaley zoom", "scale", ""},
    {"skewx skewy", "skew", ""},
    {"transformorigin origin", "anchor", ""},
    {"inlinesize", "width", ""},
    {"blocksize", "height", ""},
    {"mininlinesize", "minWidth", ""},
    {"maxinlinesize", "maxWidth", ""},
    {"minblocksize", "minHeight", ""},
    {"maxblocksize", "maxHeight", ""},
    {"alpha globalalpha", "opacity", ""},
    {"visibility hidden", "visible", ""},
    {"mixblendmode blendmode globalcompositeoperation", "blend", ""},
    {"blur", "filter", R"json(as in "filter": "blur(8px)")json"},
    {"grayscale greyscale brightness contrast saturate sepia invert huerotate dropshadow duotone",
     "filter", R"json(as in "filter": "grayscale(1) brightness(0.8)")json"},
    {"mask* webkitmask*", "mask", ""},
};

constexpr CssName kCssNamesOfShapes[] = {
    {"color colour fill fillstyle fillcolor webkittextfillcolor background backgroundcolor "
     "backgroundimage bg",
     "fill", ""},
    {"fillopacity strokeopacity", "fill", "a colour has its own alpha"},
    {"stroke strokestyle strokecolor webkittextstroke webkittextstrokecolor textstroke outline "
     "outlinecolor",
     "stroke", ""},
    {"strokewidth linewidth webkittextstrokewidth outlinewidth", "strokeWidth", ""},
    {"strokelinecap linecap", "cap", ""},
    {"strokelinejoin linejoin", "join", ""},
    {"strokemiterlimit", "miterLimit", ""},
    {"strokedasharray linedash", "dash", ""},
    {"boxshadow textshadow shadow*", "shadow", "it takes {color, blur, x, y}, or an array of them"},
};

constexpr CssName kCssNamesOfBoxes[] = {
    {"*radius r rx ry rounded", "radius", ""},
    {"border*", "border", "it takes {width, fill}"},
};

constexpr CssName kCssNamesOfPaths[] = {{"d", "d", ""}, {"fillrule", "fillRule", ""}};

constexpr CssName kCssNamesOfImages[] = {
    {"src url href source", "src", ""}, {"objectfit fit", "fit", ""},
    {"objectposition", "focus", ""},    {"objectviewbox", "crop", ""},
    {"imagerendering", "sampling", ""},
};

constexpr CssName kCssNamesOfText[] = {
    {"text content textcontent innertext", "text", ""},
    {"font fontfamily", "font", ""},
    {"size fontsize", "size", ""},
    {"weight fontweight bold", "weight", ""},
    {"fontstyle italic", "style", ""},
    {"fontfeaturesettings fontvariant* fontkerning", "features", R"(as in ["tnum", "-liga"])"},
    {"fontvariationsettings fontstretch fontwidth fontopticalsizing", "axes",
     R"(as in {"wdth": 80})"},
    {"textdecoration* textunderlineoffset underline strikethrough", "decoration", ""},
    {"texttransform uppercase", "case", ""},
    {"textalign", "align", ""},
    {"lineheight", "lineHeight", ""},
    {"letterspacing", "letterSpacing", ""},
    {"lineclamp webkitlineclamp numberoflines", "maxLines", ""},
    {"textoverflow", "overflow", ""},
    {"whitespace textwrap* nowrap", "wrap", ""},
    {"wordbreak overflowwrap wordwrap", "wordBreak", ""},
    {"dir", "direction", ""},
};

constexpr CssName kCssNamesOfSpans[] = {{"verticalalign baseline baselineshift", "baseline", ""}};

constexpr CssName kUnsupportedCssNames[] = {
    {"style props tw class classname sx", "", "write each field on the node itself"},
    {"backdropfilter webkitbackdropfilter", "",
     R"(put a node of the type "backdropBlur" behind it)"},
    {"boxsizing", "", "every box is border-box"},
    {"order", "", "children are placed in their written order"},
    {"float clear column* table* list* shape* caption* emptycells counter*", "",
     R"(use a "layout")"},
    {"aligncontent justifyself", "", R"(use "margin": "auto" or a nested "layout")"},
    {"hyphen*", "", "a soft hyphen in the text does break a word"},
    {"strokedashoffset outline* paintorder vectoreffect marker* stop* flood* lightingcolor "
     "cliprule",
     "", ""},
    {"text* wordspacing tabsize linebreak writingmode unicodebidi whitespace* ruby* quotes "
     "initialletter orphans widows break* page* *baseline baseline* math* boxdecorationbreak",
     "", ""},
    {"corner* rule* rowrule* reading* timeline* interactivity fieldsizing interpolatesize speak* "
     "dynamicrangelimit unicoderange fontdisplay",
     "", ""},
    {"cursor pointerevents userselect touchaction resize appearance caret* accentcolor scroll* "
     "overscroll* overflow* willchange contain* content* color* forcedcolor* printcolor* view* "
     "offset* anchor* position* transformbox backface* image* object* all alt webkit* moz*",
     "", ""},
};

constexpr CssNames kCssNameTable[] = {
    {"", kCssExceptions},
    {"", kCssNamesInParts},
    {"a node in a scene", kCssNamesOfNodes},
    {"a drawable", kCssNamesOfDrawables},
    {"a rect, another shape or a text", kCssNamesOfShapes},
    {"a rect or an image", kCssNamesOfBoxes},
    {"a path", kCssNamesOfPaths},
    {"an image", kCssNamesOfImages},
    {"a text or a span, which inherits nothing from a node above it", kCssNamesOfText},
    {"a span", kCssNamesOfSpans},
    {"", kUnsupportedCssNames},
};

}  // namespace

std::span<const CssNames> cssNameTable() { return kCssNameTable; }

}  // namespace offstage::protocol
