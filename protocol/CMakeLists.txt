offstage_library(protocol PACKAGES simdjson)
offstage_embed(protocol schema.json)
