# Meson's own dependency('mpi') prefers the system's Open MPI to the one that a cluster's module
# has loaded. So ask the mpicc that the user would run.
wanted = get_option('mpi')
wrapper_name = wanted
if wanted == 'auto'
  wrapper_name = run_command('sh', '-c', 'printf %s "${MPICC:-mpicc}"', check: true).stdout()
endif
wrapper = find_program(wrapper_name, required: false, native: true)
mpirun = 'mpirun'

if wrapper.found()
  # xargs splits words as a shell does, and runs none of them. Intel MPI puts quotes around paths.
  split = 'shown=$("$0" -show) && printf "%s\n" "$shown" | xargs printf "%s\n"'
  shown = run_command('sh', '-c', split, wrapper.full_path(), check: false)
  if shown.returncode() != 0
    error('@0@ does not answer -show. Set CC to it, and use -Dmpi=builtin.'.format(wrapper_name))
  endif
  compile_args = []
  link_args = []
  prefix = ''
  foreach piece : shown.stdout().split('\n')
    word = prefix + piece
    prefix = ''
    if word in ['-I', '-L', '-l', '-isystem']
      prefix = word
    elif word == '-Xlinker'
      prefix = '-Wl,'
    elif word == '-Wl,-rpath'
      prefix = word + ','
    elif word == '-Wl,-rpath,-Xlinker'
      prefix = '-Wl,-rpath,'
    elif word.startswith('-Wl,-rpath,-Wl,')
      link_args += word.replace('-rpath,-Wl,', '-rpath,')
    elif word.startswith('-I')
      compile_args += '-isystem' + word.substring(2)
    elif word.startswith('-isystem')
      compile_args += word
    elif word.startswith('-L')
      # So that the installed program finds this MPI with no LD_LIBRARY_PATH.
      link_args += [word, '-Wl,-rpath,' + word.substring(2)]
    elif word.startswith('-l') or word.startswith('-Wl,') or word == '-pthread'
      link_args += word
    elif word.startswith('/') and (word.endswith('.so') or word.endswith('.a'))
      link_args += word
    endif
  endforeach
  mpi = declare_dependency(compile_args: compile_args, link_args: link_args)

  # The launcher beside the wrapper belongs to the same MPI: mpicc.mpich has mpirun.mpich.
  fs = import('fs')
  name = fs.name(wrapper.full_path())
  beside = fs.parent(wrapper.full_path()) / 'mpirun' + (name.startswith('mpicc.') ? name.substring(5) : '')
  if fs.is_file(beside)
    mpirun = beside
  endif
elif wanted == 'builtin'
  mpi = declare_dependency()
elif wanted == 'auto'
  mpi = dependency('mpi', language: 'c', include_type: 'system')
else
  mpi = dependency(wanted, include_type: 'system')
endif

cluster = static_library(
  'cluster',
  'channel.c',
  'cluster.c',
  'deaths.c',
  'flavour.c',
  'launcher.c',
  c_args: '-DMPIRUN="@0@"'.format(mpirun.replace('\\', '\\\\').replace('"', '\\"')),
  include_directories: includes,
  dependencies: mpi,
)
