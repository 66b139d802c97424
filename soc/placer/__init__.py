"""A timing-driven placer for the ECP5-85F, which runs between nextpnr's packer and its router.

nextpnr's own placers crowd the engine's adders into one corner, far from the DSP blocks that they
serve. This one anneals whole carry chains, hard blocks and single cells together.
"""
