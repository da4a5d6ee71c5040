offstage_library(fetch USES protocol support)
offstage_open_package(fetch libcurl)
