offstage_library(compare USES image)
# The pixel loops are written for the vectoriser.
target_compile_options(compare PRIVATE $<$<CONFIG:Release>:-O3>)
