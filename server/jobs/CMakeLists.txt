offstage_library(jobs USES fetch store templates protocol support assets image renderer PACKAGES libzip)
target_compile_definitions(jobs PRIVATE OFFSTAGE_VERSION="${PROJECT_VERSION}")
