check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

with_program = get_option('mpi') != 'none'
support = static_library(
  'support',
  'unit/oracle.c',
  'unit/support.c',
  include_directories: includes,
  dependencies: check,
  build_by_default: false,
)

units = {'api': [libsqmpi], 'checkpoint': [], 'colours': [], 'halves': [], 'plan': [], 'reader': []}
if with_program
  units += {'values': [cli]}
endif
foreach name, libraries : units
  program = executable(
    'test_' + name,
    'unit/test_@0@.c'.format(name),
    include_directories: includes,
    dependencies: check,
    link_with: [support, core, libraries],
    build_by_default: false,
  )
  test(name, program, suite: 'unit', timeout: 900)
endforeach

if not with_program
  subdir_done()
endif

rigged = executable(
  'sqmpi-rigged',
  main,
  'rigged.c',
  include_directories: includes,
  link_with: cli,
  link_args: '-Wl,--wrap=available_kernel,--wrap=choose_kernel,--wrap=count_unit,--wrap=tabu_move',
)

python = find_program('python3')
# By suite: the folder, and the tests in it. Slow ones run on request.
scripts = {
  'cli': ['cli', ['check', 'checkpoints', 'conflicts', 'counts', 'formations', 'proof', 'usage']],
  'cluster': ['cluster', ['ranks', 'sites']],
  'slurm': ['cluster', ['slurm']],
  'install': ['install', ['install']],
  'slow': ['cluster', ['kills', 'many_ranks', 'other_mpis', 'slurm_limits']],
}
add_test_setup('usual', exclude_suites: ['slow'], is_default: true)
foreach suite, place : scripts
  foreach name : place[1]
    test(
      name,
      python,
      args: ['-B', '-m', 'unittest', '@0@.test_@1@'.format(place[0], name)],
      workdir: meson.current_source_dir(),
      env: {'SQMPI_BUILD': meson.project_build_root()},
      depends: [sqmpi, rigged],
      suite: suite,
      timeout: 3600,
    )
  endforeach
endforeach
