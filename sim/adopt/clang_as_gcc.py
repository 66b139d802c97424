"""LiteX builds software only with a RISC-V GCC, and conda-forge has none, so clang poses as one."""

TRIPLE = "riscv32-unknown-elf"
COMPILER = """
for flag do
  shift
  case $flag in
    -march=*) set -- "$@" -march=rv32im_zicsr_zifencei ;;
    -N) set -- "$@" -Wl,-N ;;
    -no-pie) ;;
    *) set -- "$@" "$flag" ;;
  esac
done
exec clang --target=riscv32-unknown-elf -fuse-ld=lld -nostdlib -Qunused-arguments \\
  -Wno-unknown-warning-option -Wno-implicit-function-declaration "$@"
"""
PROGRAMS = {
    "gcc": COMPILER,
    "objcopy": 'exec llvm-objcopy -R .init_array "$@"',
    **{name: f'exec llvm-{name.removeprefix("gcc-")} "$@"' for name in ("ar", "gcc-ar", "gcc-nm")},
    **{name: f'exec llvm-{name} "$@"' for name in ("readelf", "strip")},
}


def install(folder):
    """Returns what LiteX needs in its environment, once `folder` is on the PATH."""
    for name, script in PROGRAMS.items():
        program = folder / f"{TRIPLE}-{name}"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    return {"LITEX_ENV_CC_TRIPLE": TRIPLE}
