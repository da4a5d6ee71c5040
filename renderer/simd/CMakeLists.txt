offstage_library(simd USES image queue)
# Only Highway's headers: Debian 12's libhwy calibrates a timer for 5 ms whenever it is loaded.
offstage_open_package(simd libhwy)
