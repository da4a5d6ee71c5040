offstage_library(scene USES canvas layout mesh)
