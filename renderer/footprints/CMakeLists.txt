offstage_library(footprints USES reuse)
