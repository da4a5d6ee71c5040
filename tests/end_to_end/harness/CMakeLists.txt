offstage_library(harness USES handlers GTest::gmock PACKAGES libpng libzip)
target_compile_options(harness PRIVATE -O0)
target_compile_definitions(harness PRIVATE OFFSTAGE_BINARY="$<TARGET_FILE:offstage>"
  OFFSTAGE_MINIO="${PROJECT_SOURCE_DIR}/build/s3-server/bin/minio")
add_dependencies(harness offstage)
