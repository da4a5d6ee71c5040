offstage_library(jobs USES fetch store templates protocol support assets image compare pack svg renderer
  PACKAGES icu-uc libzip)
target_compile_definitions(jobs PRIVATE OFFSTAGE_VERSION="${PROJECT_VERSION}")
