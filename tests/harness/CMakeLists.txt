offstage_library(rendering USES renderer)
target_compile_options(rendering PRIVATE -O1)
