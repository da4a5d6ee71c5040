offstage_library(layout USES canvas)
