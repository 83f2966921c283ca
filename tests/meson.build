check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif
with_program = get_option('mpi') != 'none'

# Every file named FOLDER/test_NAME.* is a test, and its folder is its suite.
test_files = run_command('sh', '-c', 'cd "$0" && ls */test_*', meson.current_source_dir(), check: true)
test_files = test_files.stdout().split()

support = static_library(
  'support',
  'unit/oracle.c',
  'unit/support.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures'),
  include_directories: includes,
  dependencies: check,
  build_by_default: false,
)

of_the_program = ['statistics', 'values']
foreach file : test_files
  name = file.split('/test_')[1].split('.')[0]
  if file.endswith('.c') and (with_program or name not in of_the_program)
    program = executable(
      'test_' + name,
      file,
      include_directories: includes,
      dependencies: check,
      link_with: [support, core, name == 'api' ? libsqmpi : [], name in of_the_program ? cli : []],
      build_by_default: false,
    )
    test(name, program, suite: 'unit', timeout: 900)
  endif
endforeach

if not with_program
  subdir_done()
endif

wrapped = [
  'audit_start',
  'count_unit',
  'counter_of',
  'crew_collect',
  'crew_start',
  'fcntl64',
  'fopen64',
  'program_commit',
  'sched_getaffinity',
  'sched_setaffinity',
  'schedule_deal',
  'tabu_move',
  'wall_seconds',
]
rigged = executable(
  'sqmpi-rigged',
  main,
  'rigged.c',
  'rigged_machine.c',
  include_directories: includes,
  link_with: cli,
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
)

# These two run on request: they take minutes, or start daemons as root.
add_test_setup('usual', exclude_suites: ['slow', 'slurm'], is_default: true)

python = find_program('python3')
# These spend their time in the counters, which the unit tests already take through the sanitizers.
counting = [
  'confirmation',
  'conflicts',
  'counts',
  'cover_counts',
  'formations',
  'leapers',
  'necklaces',
  'proof',
  'ranks',
  'record_run',
  'referee',
  'released',
  'turns',
  'watching',
]
foreach file : test_files
  if file.endswith('.py')
    name = file.split('/test_')[1].split('.')[0]
    test(
      name,
      python,
      args: ['-B', 'run_module.py', file.replace('/', '.').substring(0, -3)],
      workdir: meson.current_source_dir(),
      env: {'SQMPI_BUILD': meson.project_build_root()},
      depends: [sqmpi, rigged, manuals],
      suite: [file.split('/')[0]] + (name in counting ? ['counting'] : []),
      timeout: 7200,
    )
  endif
endforeach
