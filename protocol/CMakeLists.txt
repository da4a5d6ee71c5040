offstage_library(protocol)
