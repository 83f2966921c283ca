sources += files(
  'exact.c',
  'exhaust.c',
  'matching.c',
  'open_board.c',
  'repair.c',
  'small_board.c',
  'solve.c',
  'swaps.c',
  'tabu.c',
)
