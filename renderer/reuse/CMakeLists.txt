offstage_library(reuse USES image queue)
