find_package(benchmark REQUIRED)

alcove_add_folders()
