offstage_library(image USES protocol support
  PACKAGES lcms2 libexif libgif libisal libjpeg libpng libwebp libwebpdemux libwebpmux zlib)
offstage_open_package(image libavif)
# The pixel loops are written for the vectoriser.
target_compile_options(image PRIVATE $<$<CONFIG:Release>:-O3>)
