wk_tests(.)
target_sources(test_flops_events PRIVATE ${PROJECT_SOURCE_DIR}/apps/wavemeter/flops/events.c)
target_include_directories(test_flops_events PRIVATE ${PROJECT_SOURCE_DIR}/apps/wavemeter)
