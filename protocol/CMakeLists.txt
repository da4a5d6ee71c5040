offstage_library(protocol PACKAGES simdjson)
offstage_embed(protocol schema.json)
offstage_add_subfolders()
