# The binary embeds the checked-in schemas, so only the tests and the tools below use this.
offstage_library(schema_writer USES protocol sheet_job)
offstage_add_subfolders()
