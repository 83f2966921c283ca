sources += files('ability.c', 'marked.c', 'registry.c', 'scatter.c')

# Each method's folder adds to `sources`, and to `hot_loops` what is built once for each kernel.
hot_loops = []
subdir('colour_search') # no method, but the search that colours and necklaces share
method_names = []
foreach line : import('fs').read('registry.c').split('\n')
  if line.startswith('    DO(')
    method_names += line.split('(')[1].split(')')[0]
    subdir(method_names[-1])
  endif
endforeach

# Only the hot loops get instruction-set flags, so one binary serves a cluster of mixed nodes.
kernels = []
foreach name, build : kernel_builds
  kernels += static_library(
    'kernel_' + name,
    hot_loops,
    c_args: ['-DKERNEL_SUFFIX=' + name, '-DVECTOR_HEADER="simd/@0@.h"'.format(build[0]), build[1]],
    include_directories: includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
