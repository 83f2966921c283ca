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
# By suite. The last two run on request: they take minutes, or start daemons as root.
scripts = {
  'cli': [
    'cli.test_check',
    'cli.test_checkpoints',
    'cli.test_conflicts',
    'cli.test_counts',
    'cli.test_formations',
    'cli.test_proof',
    'cli.test_released',
    'cli.test_usage',
  ],
  'cluster': ['cluster.test_ranks', 'cluster.test_sites'],
  'install': ['install.test_install'],
  'slow': [
    'cluster.test_kills',
    'cluster.test_many_ranks',
    'cluster.test_other_mpis',
    'cpus.test_other_cpus',
  ],
  'slurm': ['cluster.test_slurm', 'cluster.test_slurm_limits'],
}
add_test_setup('usual', exclude_suites: ['slow', 'slurm'], is_default: true)
foreach suite, modules : scripts
  foreach module : modules
    test(
      module.split('.test_')[1],
      python,
      args: ['-B', '-m', 'unittest', module],
      workdir: meson.current_source_dir(),
      env: {'SQMPI_BUILD': meson.project_build_root()},
      depends: [sqmpi, rigged],
      suite: suite,
      timeout: 3600,
    )
  endforeach
endforeach
