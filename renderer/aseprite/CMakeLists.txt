offstage_library(aseprite USES atlas image support PACKAGES zlib)
