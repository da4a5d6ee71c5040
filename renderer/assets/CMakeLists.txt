offstage_library(assets USES atlas image support)
