offstage_library(handlers USES context diff sheets)
