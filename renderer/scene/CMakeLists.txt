offstage_library(scene USES canvas mesh)
