# Everything that needs no MPI. A folder uses only those before it.
sources = []
foreach layer : ['base', 'simd', 'problem', 'formation', 'method', 'plan', 'checkpoint', 'proof', 'run']
  subdir(layer)
endforeach

version = vcs_tag(
  command: ['sh', meson.current_source_dir() / 'base/commit.sh'],
  input: 'base/version.c.in',
  output: 'version.c',
  fallback: 'unknown',
)

core = static_library(
  'core',
  version,
  sources,
  c_args: '-DSQMPI_VERSION="@0@"'.format(meson.project_version()),
  include_directories: includes,
  dependencies: core_dependencies,
  link_with: kernels,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

libsqmpi = shared_library(
  'sqmpi',
  'api/description.c',
  'api/sqmpi.c',
  include_directories: includes,
  link_with: core,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

if get_option('mpi') == 'none'
  subdir_done()
endif

subdir('cluster')

subdir('cli')

# It takes the core itself and not libsqmpi, so it runs from any prefix.
sqmpi = executable('sqmpi', main, include_directories: includes, link_with: cli, install: true)

if meson.can_run_host_binaries()
  subdir('manual')
endif
