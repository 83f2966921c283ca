# Meson's own dependency('mpi') prefers the system's Open MPI to the one that a cluster's module
# has loaded. So ask the mpicc that the user would run.
wanted = get_option('mpi')
wrapper_name = wanted
if wanted == 'auto'
  wrapper_name = run_command('sh', '-c', 'printf %s "${MPICC:-mpicc}"', check: true).stdout()
endif
wrapper = find_program(wrapper_name, required: false, native: true)

if wrapper.found()
  shown = run_command(wrapper, '-show', check: false)
  if shown.returncode() != 0
    error('@0@ does not answer -show. Set CC to it, and use -Dmpi=builtin.'.format(wrapper_name))
  endif
  compile_args = []
  link_args = []
  foreach word : shown.stdout().split()
    if word.startswith('-I')
      compile_args += '-isystem' + word.substring(2)
    elif word.startswith('-L')
      # So that the installed program finds this MPI with no LD_LIBRARY_PATH.
      link_args += [word, '-Wl,-rpath,' + word.substring(2)]
    elif word.startswith('-l') or word.startswith('-Wl,') or word == '-pthread'
      link_args += word
    endif
  endforeach
  mpi = declare_dependency(compile_args: compile_args, link_args: link_args)
elif wanted == 'builtin'
  mpi = declare_dependency()
elif wanted == 'auto'
  mpi = dependency('mpi', language: 'c', include_type: 'system')
else
  mpi = dependency(wanted, include_type: 'system')
endif

cluster = static_library(
  'cluster',
  'cluster.c',
  'launcher.c',
  include_directories: includes,
  dependencies: mpi,
)
