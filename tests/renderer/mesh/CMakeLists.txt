offstage_test(mesh_test USES mesh)
