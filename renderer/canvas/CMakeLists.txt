offstage_library(canvas USES queue assets image path text)
