offstage_library(diff USES context compare)
