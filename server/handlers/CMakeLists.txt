offstage_library(handlers USES context diff sheets playground)
offstage_embed(handlers ${PROJECT_SOURCE_DIR}/protocol/openapi.json)
