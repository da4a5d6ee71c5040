offstage_test(protocol_test USES protocol sheet_job schema_writer)
