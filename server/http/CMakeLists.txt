offstage_library(http USES handlers workers playground PACKAGES libcrypto prometheus-cpp-core)
target_link_libraries(http PRIVATE Boost::url)
offstage_embed(http ${PROJECT_SOURCE_DIR}/protocol/openapi.json)
