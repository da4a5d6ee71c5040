offstage_library(canvas USES queue assets image path svg text)
