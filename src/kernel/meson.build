# The hot loops are compiled once for each kernel. Only they get instruction-set flags, so one
# binary serves a cluster of mixed nodes. kernel.c checks the CPU for every flag named here.
hot_loops = files(
  'count_planes.c',
  'disjoint_pairs.c',
  'finish_stems.c',
  'join_halves.c',
  'list_halves.c',
  'multiply_conflicts.c',
  'pair_colours.c',
  'search_colour.c',
)

builds = {'portable': ['portable']}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mprefer-vector-width=512']
  extended = ['-mavx512vpopcntdq', '-mavx512vbmi', '-mavx512vbmi2', '-mgfni', '-DAVX512_EXTENDED']
  builds += {
    'avx2_no_pext': ['avx2', avx2, '-DSLOW_PEXT'],
    'avx2': ['avx2', avx2],
    'avx512': ['avx512', avx512],
    'avx512_extended': ['avx512', avx512, extended],
  }
elif host_machine.cpu_family() == 'aarch64'
  builds += {'neon': ['neon']}
endif

kernels = []
foreach name, build : builds
  kernels += static_library(
    'kernel_' + name,
    hot_loops,
    c_args: ['-DKERNEL_SUFFIX=' + name, '-DVECTOR_HEADER="kernel/vector_@0@.h"'.format(build[0]), build.get(1, []), build.get(2, [])],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
