offstage_library(http USES jobs workers playground PACKAGES libcrypto)
target_link_libraries(http PRIVATE Boost::url)
