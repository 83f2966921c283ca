writer = executable(
  'sqmpi-manual',
  'completion.c',
  'main.c',
  'page.c',
  include_directories: includes,
  link_with: cli,
)

manuals = []
foreach kind, place : {
  'man': ['sqmpi.1', get_option('mandir') / 'man1'],
  'completion': ['sqmpi', get_option('datadir') / 'bash-completion' / 'completions'],
}
  manuals += custom_target(
    kind,
    command: [writer, kind],
    capture: true,
    output: place[0],
    install: true,
    install_dir: place[1],
  )
endforeach
