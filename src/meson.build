subdir('kernel')

version = vcs_tag(
  command: ['sh', meson.current_source_dir() / 'base/commit.sh'],
  input: 'base/version.c.in',
  output: 'version.c',
  fallback: 'unknown',
)

# Everything that needs no MPI.
core = static_library(
  'core',
  version,
  files(
    'base/buffer.c',
    'base/clock.c',
    'base/error.c',
    'base/files.c',
    'base/host.c',
    'base/lines.c',
    'base/subsets.c',
    'base/text.c',
    'base/wide.c',
    'board/conflicts.c',
    'board/draw.c',
    'board/placement.c',
    'board/problem.c',
    'board/published.c',
    'board/read/diagram.c',
    'board/read/notation.c',
    'board/read/reader.c',
    'board/svg.c',
    'checkpoint/format.c',
    'checkpoint/journal.c',
    'checkpoint/merge.c',
    'checkpoint/reader.c',
    'checkpoint/writer.c',
    'kernel/kernel.c',
    'kernel/lane_tables.c',
    'kernel/order_tables.c',
    'method/backtrack/backtrack.c',
    'method/backtrack/search.c',
    'method/backtrack/symmetric.c',
    'method/colours/colours.c',
    'method/colours/pairs.c',
    'method/colours/plain.c',
    'method/colours/tallies.c',
    'method/halves/halves.c',
    'method/halves/plain.c',
    'method/method.c',
    'method/solve/solve.c',
    'method/solve/tabu.c',
    'plan/ledger.c',
    'plan/plan.c',
    'plan/sample.c',
    'run/crew.c',
    'run/job.c',
    'run/known_answers.c',
    'run/master.c',
    'run/progress.c',
    'run/run.c',
    'run/schedule.c',
    'run/signals.c',
    'run/trial.c',
    'run/worker.c',
  ),
  c_args: '-DSQMPI_VERSION="@0@"'.format(meson.project_version()),
  include_directories: includes,
  dependencies: core_dependencies,
  link_with: kernels,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

libsqmpi = shared_library(
  'sqmpi',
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

cli = static_library(
  'cli',
  files(
    'cli/attacks.c',
    'cli/check.c',
    'cli/classes.c',
    'cli/commands.c',
    'cli/conflicts.c',
    'cli/count.c',
    'cli/counting.c',
    'cli/estimate.c',
    'cli/help.c',
    'cli/json.c',
    'cli/list.c',
    'cli/merge.c',
    'cli/options.c',
    'cli/output.c',
    'cli/parse.c',
    'cli/problem_input.c',
    'cli/result.c',
    'cli/selftest.c',
    'cli/solve.c',
    'cli/status.c',
    'cli/values.c',
    'cli/verify.c',
  ),
  include_directories: includes,
  link_with: [cluster, core],
)

# It takes the core itself and not libsqmpi, so it runs from any prefix.
main = files('cli/main.c')
sqmpi = executable('sqmpi', main, include_directories: includes, link_with: cli, install: true)

if meson.can_run_host_binaries()
  subdir('manual')
endif
