find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
offstage_add_subfolders()

add_executable(offstage)
offstage_compile_folder(offstage)
target_link_libraries(offstage PRIVATE cli)
set_target_properties(offstage PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
