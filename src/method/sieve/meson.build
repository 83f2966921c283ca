sources += files('cases.c', 'plain.c', 'sieve.c', 'tuned.c')
hot_loops += files('loops/list_tops.c', 'loops/sift.c')
