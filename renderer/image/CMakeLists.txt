offstage_library(image USES protocol PACKAGES lcms2 libexif libisal libjpeg libpng)
# The pixel loops are written for the vectoriser.
target_compile_options(image PRIVATE $<$<CONFIG:Release>:-O3>)
