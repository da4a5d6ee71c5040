offstage_library(sheets USES aseprite context pack svg)
