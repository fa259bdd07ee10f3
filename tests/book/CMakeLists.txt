find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME book COMMAND Python3::Interpreter -B -m unittest -v test_book
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(book PROPERTIES LABELS docs TIMEOUT 900 PROCESSORS 2 SKIP_REGULAR_EXPRESSION "OK \\(skipped="
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
