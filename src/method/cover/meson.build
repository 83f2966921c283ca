sources += files(
  'cover.c',
  'end_game.c',
  'least_image.c',
  'plain.c',
  'plan/cases.c',
  'plan/grid.c',
  'plan/pruning.c',
  'plan/size.c',
  'plan/triples.c',
  'tuned.c',
)
hot_loops += files('loops/play_game.c')
