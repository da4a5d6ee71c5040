offstage_library(workers USES handlers)
target_link_libraries(workers PRIVATE Boost::headers)
