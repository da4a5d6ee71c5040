offstage_library(mesh USES assets PACKAGES tinygltf)
