sources += files(
  'ledger.c',
  'plan.c',
  'sample.c',
)
