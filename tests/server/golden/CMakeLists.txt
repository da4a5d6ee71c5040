offstage_test(golden_test USES golden harness rendering PACKAGES pugixml)
