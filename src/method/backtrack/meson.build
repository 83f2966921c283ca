sources += files(
  'backtrack.c',
  'cases.c',
  'plain.c',
  'symmetric.c',
  'tuned.c',
)
