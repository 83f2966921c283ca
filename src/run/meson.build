sources += files(
  'crew.c',
  'job.c',
  'master.c',
  'run.c',
  'schedule.c',
  'signals.c',
  'threads.c',
  'trial.c',
  'worker.c',
)
