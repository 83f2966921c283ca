sources += files(
  'codec.c',
  'piece.c',
  'problem.c',
  'published.c',
  'question.c',
  'sequence.c',
  'sequence_table.c',
)
