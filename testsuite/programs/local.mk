FILE_TESTS += \
	testsuite/programs/c/control_flow.cu \
	testsuite/programs/c/float_conversions.cu \
	testsuite/programs/c/generic_pointers.cu \
	testsuite/programs/c/integer_widths.cu \
	testsuite/programs/c/recursion_dispatch.cu \
	testsuite/programs/c/struct_values.cu \
	testsuite/programs/c/symbols_grid3d.cu \
	testsuite/programs/c/vector_product.cu \
	testsuite/programs/cxx/access.cu \
	testsuite/programs/cxx/class_templates.cu \
	testsuite/programs/cxx/constexpr_casts.cu \
	testsuite/programs/cxx/kernel_lambdas.cu \
	testsuite/programs/cxx/kernel_templates.cu \
	testsuite/programs/cxx/overloads_namespaces.cu \
	testsuite/programs/cxx/vec3_particles.cu \
	testsuite/programs/cxx/virtual_shapes.cu \
	testsuite/programs/simt/atomics_last_block.cu \
	testsuite/programs/simt/barrier_scan.cu \
	testsuite/programs/simt/convergence_traps.cu \
	testsuite/programs/simt/inline_ptx.cu \
	testsuite/programs/simt/math_streams.cu \
	testsuite/programs/simt/shuffles_votes.cu \
	testsuite/programs/simt/warp_lock_handoff.cu
