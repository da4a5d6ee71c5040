offstage_library(s3 USES server_base fetch PACKAGES pugixml)
offstage_open_package(s3 libcurl)
