/* mcl is C++, so it needs the table of constructors that the runtime's script leaves out. */
SECTIONS {
    .init_array : {
        constructors_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        constructors_end = .;
    } > main_ram
} INSERT AFTER .rodata;
