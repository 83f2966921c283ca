sources += files(
  'forecast.c',
  'hosts.c',
  'ledger.c',
  'plan.c',
  'sample.c',
)
