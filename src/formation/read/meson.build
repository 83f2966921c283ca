sources += files('batch.c', 'board.c', 'diagram.c', 'list.c', 'prose.c', 'reader.c', 'table.c', 'tokens.c')
