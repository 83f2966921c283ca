project(
  'sqmpi',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=0.58',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-format-extra-args',
  ),
  # clang takes every INFINITY for a promotion.
  cc.get_id() == 'gcc' ? '-Wdouble-promotion' : [],
  language: 'c',
)

includes = include_directories('include', 'src')
core_dependencies = [dependency('zlib'), dependency('threads'), cc.find_library('m')]

subdir('src')
subdir('tests')

install_headers('include/sqmpi/sqmpi.h', subdir: 'sqmpi')
install_subdir('jobs', install_dir: get_option('datadir') / 'sqmpi', exclude_files: ['local.sh', 'results.sh', 'setup.sh', 'test.sh'])
import('pkgconfig').generate(
  name: 'sqmpi',
  description: 'Counts placements of non-attacking superqueens and queens',
  libraries: [libsqmpi, '-Wl,-rpath,${libdir}'],
)
meson.add_dist_script('src/base/commit.sh', '--record')
