offstage_library(environment USES assets)
