add_subdirectory(codecs/heif)
add_subdirectory(codecs/kernels)
offstage_library(image USES encoder_kernels heif protocol support
  PACKAGES lcms2 libexif libgif libisal libjpeg libpng libwebp libwebpdemux libwebpmux zlib)
offstage_open_package(image libavif)
offstage_open_package(image libtiff-4)
# The pixel loops are written for the vectoriser.
target_compile_options(image PRIVATE $<$<CONFIG:Release>:-O3>)
