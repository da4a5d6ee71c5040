offstage_library(sheets USES context pack svg)
