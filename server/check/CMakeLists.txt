offstage_library(check USES context)
