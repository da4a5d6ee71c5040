offstage_library(fetch USES protocol PACKAGES libcurl)
