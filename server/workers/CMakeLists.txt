offstage_library(workers USES jobs)
target_link_libraries(workers PRIVATE Boost::headers)
