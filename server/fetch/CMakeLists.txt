offstage_library(fetch USES protocol server_base support)
offstage_open_package(fetch libcurl)
