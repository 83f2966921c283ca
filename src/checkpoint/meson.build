sources += files(
  'contents.c',
  'format.c',
  'groups.c',
  'journal.c',
  'merge.c',
  'reader.c',
  'store.c',
  'writer.c',
)
