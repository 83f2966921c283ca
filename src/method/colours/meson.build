sources += files(
  'board.c',
  'case.c',
  'colours.c',
  'histograms.c',
  'pairs.c',
  'plain.c',
  'rehearsal.c',
  'tuned.c',
)
hot_loops += files(
  'loops/count_planes.c',
  'loops/list_placements.c',
  'loops/multiply_conflicts.c',
  'loops/pair_colours.c',
  'loops/table.c',
)
