sources += files(
  'buffer.c',
  'characters.c',
  'clock.c',
  'error.c',
  'file_list.c',
  'files.c',
  'host.c',
  'lines.c',
  'subsets.c',
  'text.c',
  'u128.c',
)
