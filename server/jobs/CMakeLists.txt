offstage_library(jobs USES protocol support assets image renderer)
target_compile_definitions(jobs PRIVATE OFFSTAGE_VERSION="${PROJECT_VERSION}")
