offstage_library(context USES remote sources renderer)
