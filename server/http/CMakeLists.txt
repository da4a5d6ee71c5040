offstage_library(http USES jobs workers)
target_link_libraries(http PRIVATE Boost::url)
