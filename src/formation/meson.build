sources += files(
  'conflicts.c',
  'draw.c',
  'formation.c',
  'lookahead.c',
  'marks.c',
  'placement.c',
  'search.c',
  'svg.c',
)
subdir('read')
subdir('solve')
