offstage_library(sources USES server_base fetch store assets)
