offstage_library(support USES protocol PACKAGES libxxhash zlib)
