sources += files('cases.c', 'families.c', 'necklaces.c', 'plain.c', 'rings.c', 'tuned.c')
hot_loops += files('loops/multiply_counts.c')
