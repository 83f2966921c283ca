sources += files('kernel.c', 'lane_tables.c')

# For each kernel: its vector header, and its flags. kernel.c checks the CPU for every one of them.
kernel_builds = {'portable': ['portable', []]}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = avx2 + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mprefer-vector-width=512']
  extended = ['-mavx512vpopcntdq', '-mavx512vbmi', '-mavx512vbmi2', '-mgfni', '-DAVX512_EXTENDED']
  kernel_builds += {
    'avx2_no_pext': ['avx2', avx2 + ['-DSLOW_PEXT']],
    'avx2': ['avx2', avx2],
    'avx512': ['avx512', avx512],
    'avx512_extended': ['avx512', avx512 + extended],
  }
elif host_machine.cpu_family() == 'aarch64'
  kernel_builds += {'neon': ['neon', []]}
endif
