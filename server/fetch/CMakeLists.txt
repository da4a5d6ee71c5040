offstage_library(fetch USES protocol server_base support PACKAGES libbrotlidec zlib)
offstage_open_package(fetch libcurl)
offstage_open_package(fetch libzstd)
