offstage_library(harness USES handlers PACKAGES libzip)
target_compile_options(harness PRIVATE -O0)
target_compile_definitions(harness PRIVATE OFFSTAGE_BINARY="$<TARGET_FILE:offstage>")
add_dependencies(harness offstage)
