offstage_add_subfolders()
offstage_library(renderer USES scene gl)
