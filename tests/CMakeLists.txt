find_package(GTest REQUIRED)
offstage_add_subfolders()
