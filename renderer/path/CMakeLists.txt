offstage_library(path USES protocol)
offstage_open_package(path libhwy)
