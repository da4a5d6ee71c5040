offstage_library(path USES support)
offstage_open_package(path libhwy)
