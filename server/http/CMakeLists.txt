offstage_library(http USES handlers workers PACKAGES libcrypto prometheus-cpp-core)
target_link_libraries(http PRIVATE Boost::url)
