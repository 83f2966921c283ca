sources += files(
  'audit.c',
  'classes.c',
  'known_answers.c',
  'result.c',
  'verify.c',
)
