add_subdirectory(draco)
# Its Debian package has no file for pkg-config.
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)
offstage_library(mesh USES assets draco_mesh)
target_link_libraries(mesh PRIVATE ${MESHOPTIMIZER})
