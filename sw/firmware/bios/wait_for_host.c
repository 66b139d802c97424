/* LiteX's BIOS offers its serial boot once, for a quarter of a second. The linker's --wrap makes it
 * call this instead, so that the host may come at any time. */

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage): the linker's names
int __real_serialboot(void);

int __wrap_serialboot(void) {
    for (;;) {
        __real_serialboot();
    }
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage)
