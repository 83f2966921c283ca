sources += files(
  'diagram.c',
  'fragments.c',
  'notation.c',
  'reader.c',
  'row.c',
  'sink.c',
  'table.c',
  'words.c',
)
