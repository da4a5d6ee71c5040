# Writes the playground's copy of the schema, during the build.
add_executable(write_linked_schema EXCLUDE_FROM_ALL)
offstage_compile_folder(write_linked_schema)
target_link_libraries(write_linked_schema PRIVATE schema_writer)
