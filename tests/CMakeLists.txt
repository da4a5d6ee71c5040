offstage_add_subfolders()
