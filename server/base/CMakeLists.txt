offstage_library(server_base USES renderer PACKAGES icu-uc libcrypto libzip)
target_compile_definitions(server_base PRIVATE OFFSTAGE_VERSION="${PROJECT_VERSION}")
