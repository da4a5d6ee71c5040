offstage_library(protocol PACKAGES simdjson)
add_library(templates ALIAS protocol)
offstage_embed(protocol schema.json)
offstage_add_subfolders()
