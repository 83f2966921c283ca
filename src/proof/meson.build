sources += files(
  'audit.c',
  'classes.c',
  'comparison.c',
  'evidence.c',
  'known_answers.c',
  'result.c',
  'verify.c',
)
