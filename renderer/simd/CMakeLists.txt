offstage_library(simd USES image queue)
offstage_open_package(simd libhwy)
