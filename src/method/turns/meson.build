sources += files('cases.c', 'plain.c', 'tuned.c', 'turns.c')
hot_loops += files('loops/search_orbits.c')
