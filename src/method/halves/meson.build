sources += files(
  'halves.c',
  'order_tables.c',
  'plain.c',
  'rehearsal.c',
  'tuned.c',
)
hot_loops += files(
  'loops/disjoint_pairs.c',
  'loops/finish_stems.c',
  'loops/join_halves.c',
  'loops/list_halves.c',
  'loops/table.c',
)
