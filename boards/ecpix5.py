"""The reference board: an ECPIX-5 with an ECP5-85F of speed grade 8. Simulation uses its clocks."""

CPU_MHZ = 75
ENGINE_MHZ = 140
