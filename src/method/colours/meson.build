sources += files(
  'case.c',
  'colours.c',
  'histograms.c',
  'pairs.c',
  'plain.c',
  'rehearsal.c',
  'stages.c',
  'tuned.c',
)
hot_loops += files(
  'loops/count_planes.c',
  'loops/multiply_conflicts.c',
  'loops/pair_colours.c',
  'loops/search_colour.c',
  'loops/table.c',
  'loops/tally_colour.c',
)
