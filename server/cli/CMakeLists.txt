find_package(CLI11 REQUIRED)
offstage_library(cli USES check golden rows sheets workers http)
target_link_libraries(cli PRIVATE CLI11::CLI11)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(cli PRIVATE $<$<CONFIG:Release>:-O1>)
