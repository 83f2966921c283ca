cli_sources = files(
  'commands.c',
  'commands/attacks.c',
  'commands/check.c',
  'commands/classes.c',
  'commands/conflicts.c',
  'commands/count.c',
  'commands/estimate.c',
  'commands/list.c',
  'commands/merge.c',
  'commands/selftest.c',
  'commands/solve.c',
  'commands/status.c',
  'commands/verify.c',
  'counting.c',
  'help.c',
  'json.c',
  'messages.c',
  'names.c',
  'options.c',
  'output.c',
  'parse.c',
  'problem_input.c',
  'result.c',
  'values.c',
)
cli = static_library('cli', cli_sources, include_directories: includes, link_with: [cluster, core])

main = files('main.c')
