sources += files(
  'conflicts.c',
  'draw.c',
  'exhaust.c',
  'formation.c',
  'marks.c',
  'placement.c',
  'search.c',
  'solve.c',
  'svg.c',
  'swaps.c',
  'tabu.c',
)
subdir('read')
