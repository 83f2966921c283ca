sources += files(
  'halves.c',
  'marked_cases.c',
  'order_tables.c',
  'pairs.c',
  'plain.c',
  'rehearsal.c',
  'tuned.c',
)
hot_loops += files(
  'loops/count_tiles.c',
  'loops/count_tiles_portable.c',
  'loops/count_words.c',
  'loops/describe_stems.c',
  'loops/finish_stems.c',
  'loops/join_halves.c',
  'loops/limit_keys.c',
  'loops/list_halves.c',
  'loops/sort_words.c',
  'loops/steer.c',
  'loops/table.c',
)
