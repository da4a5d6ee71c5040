# Only its decoder is linked, from the archive: the shared library would slow every start, and has
# no C interface by which to open it later.
find_library(DRACO_ARCHIVE libdraco.a REQUIRED)
offstage_library(draco_mesh USES protocol)
target_link_libraries(draco_mesh PRIVATE ${DRACO_ARCHIVE})
