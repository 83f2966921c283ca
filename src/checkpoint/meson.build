sources += files(
  'format.c',
  'journal.c',
  'merge.c',
  'reader.c',
  'writer.c',
)
