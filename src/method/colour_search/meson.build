sources += files('stages.c')
hot_loops += files('loops/fill_histograms.c')
