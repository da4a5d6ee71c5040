offstage_library(support USES protocol PACKAGES zlib)
