offstage_test(golden_test USES harness rendering PACKAGES pugixml)
