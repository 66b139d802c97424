/* What the simulation's harness does for the firmware. A call takes an address and a size. */
#ifndef HARNESS_SERVICES_H
#define HARNESS_SERVICES_H

enum harness_service {
    HARNESS_READ,  /* fills the buffer from the serial line and updates the checksum */
    HARNESS_WRITE, /* sends the buffer down the serial line and updates the checksum */
    HARNESS_SEED,  /* fills the buffer with the text of --seed, and tells if there was one */
    HARNESS_WIPE,  /* fills the buffer with zeros */
    HARNESS_EXIT,  /* stops, with `size` as the exit status */
    HARNESS_TRAP,  /* stops and reports an exception at `address`, of cause `size` */
};

#endif
