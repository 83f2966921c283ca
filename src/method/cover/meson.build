sources += files(
  'cases.c',
  'cover.c',
  'end_game.c',
  'grid.c',
  'least_image.c',
  'plain.c',
  'triples.c',
  'tuned.c',
)
hot_loops += files('loops/play_game.c')
