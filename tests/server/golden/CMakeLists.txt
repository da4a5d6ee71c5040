offstage_test(golden_test USES golden harness rendering PACKAGES pugixml)

# The pictures in the manual. Processors with SSE4.1 are within the tolerance of each other.
# To accept a change: build/offstage test examples/*.json --update
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/*.json)
list(REMOVE_ITEM examples examples/languages.json)  # tests/manual has it.
add_test(NAME examples WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND offstage test ${examples} --exact --tolerance 2 --report ${PROJECT_BINARY_DIR}/examples-report)
