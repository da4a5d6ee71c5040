offstage_test(templates_test USES templates)
