# The tests compress their own models.
offstage_test(mesh_test USES mesh ${DRACO_ARCHIVE} ${MESHOPTIMIZER})
