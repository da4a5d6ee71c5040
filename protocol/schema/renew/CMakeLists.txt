add_executable(renew_schemas EXCLUDE_FROM_ALL)
offstage_compile_folder(renew_schemas)
target_link_libraries(renew_schemas PRIVATE schema_writer)

# `ninja -C build schemas` writes both schemas again from the tables of fields, and from them the
# end of openapi.json and the clients' types.
add_custom_target(schemas
  COMMAND renew_schemas
  COMMAND python3 -B scripts/types/write_types.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
