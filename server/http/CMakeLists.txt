offstage_library(http USES jobs workers PACKAGES libcrypto)
target_link_libraries(http PRIVATE Boost::url)
