sources += files(
  'classes.c',
  'known_answers.c',
  'result.c',
)
