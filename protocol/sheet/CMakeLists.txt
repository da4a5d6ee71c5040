offstage_library(sheet_job USES protocol PACKAGES icu-uc)
offstage_embed(sheet_job sheet_job.schema.json)
