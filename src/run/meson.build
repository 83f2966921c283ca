sources += files(
  'crew.c',
  'job.c',
  'master.c',
  'resume.c',
  'run.c',
  'schedule.c',
  'signals.c',
  'threads.c',
  'trial.c',
  'worker.c',
)
