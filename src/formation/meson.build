sources += files(
  'conflicts.c',
  'draw.c',
  'formation.c',
  'marks.c',
  'placement.c',
  'read/diagram.c',
  'read/notation.c',
  'read/reader.c',
  'search.c',
  'solve.c',
  'svg.c',
  'tabu.c',
)
