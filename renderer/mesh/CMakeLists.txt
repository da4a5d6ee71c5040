offstage_library(mesh USES assets)
