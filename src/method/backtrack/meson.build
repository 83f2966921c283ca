sources += files(
  'backtrack.c',
  'plain.c',
  'symmetric.c',
  'tuned.c',
)
