/* A program runs where it is loaded, at the start of main memory. */
INCLUDE generated/regions.ld
ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.reset)) *(.text .text.*) } > main_ram
    .rodata : { *(.rodata .rodata.*) } > main_ram
    .data : {
        *(.data .data.*)
        __global_pointer$ = . + 0x800;
        *(.srodata .srodata.* .sdata .sdata.*)
    } > main_ram

    /* The image ends with a hash of itself, by which the host recognises it. */
    .build_id : { KEEP(*(.note.gnu.build-id)) } > main_ram
    build_id = . - 8;

    .bss (NOLOAD) : ALIGN(4) {
        bss_start = .;
        *(.sbss .sbss.*)
        *(.bss .bss.*)
        bss_end = .;
    } > main_ram

    /* The top of the stack and the start of free memory take different slots of the data cache. In
     * main memory's cache, the stack's sets are not those of the busiest code. */
    .stack (NOLOAD) : ALIGN(16K) {
        stack_bottom = .;
        . += 64K;
        stack_top = .;
    } > main_ram

    free_memory_start = .;
    free_memory_end = ORIGIN(main_ram) + LENGTH(main_ram);
}
