offstage_library(support USES protocol PACKAGES libbrotlidec zlib)
offstage_open_package(support libzstd)
