offstage_library(templates USES protocol PACKAGES simdjson)
