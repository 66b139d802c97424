"""A board's clocks, from the ECP5's PLLs."""

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.cores.clock import ECP5PLL
from migen import ClockDomain, If, Signal
from migen.genlib.resetsync import AsyncResetSynchronizer

ROUNDING = 1e-9  # LiteX would accept a frequency that is 1% off


class Clocks(LiteXModule):
    """The engine has a PLL to itself, so that its frequency is free of the CPU's."""

    def __init__(self, platform: GenericPlatform, button: Signal, engine_mhz: int) -> None:
        self.cd_oscillator = ClockDomain(reset_less=True)
        oscillator = platform.request(platform.default_clk_name)
        self.comb += self.cd_oscillator.clk.eq(oscillator)

        # The platform constrains the pin. Once the netlist is packed, only this has effect.
        hertz = 1e9 / platform.default_clk_period
        net = f"{platform.default_clk_name}$TRELLIS_IO_IN"
        platform.add_platform_command(f'FREQUENCY NET "{net}" {hertz / 1e6} MHz;')

        # The oscillator gets time to settle after power-on.
        age = Signal(17)
        self.sync.oscillator += If(~age[-1], age.eq(age + 1))

        self.cpu_pll, self.engine_pll = plls = ECP5PLL(), ECP5PLL()
        for pll in plls:
            pll.register_clkin(oscillator, hertz)
            self.comb += pll.reset.eq(~age[-1] | button)
        self._unlocked = ~(self.cpu_pll.locked & self.engine_pll.locked)
        self._drive(self.engine_pll, self.domain("engine"), engine_mhz)

    def domain(self, name: str, reset: Signal | int = 0) -> ClockDomain:
        """A new domain, which is in reset until both PLLs have locked."""
        domain = ClockDomain(name)
        self.clock_domains += domain
        self.specials += AsyncResetSynchronizer(domain, self._unlocked | reset)
        return domain

    def output(self, name: str, mhz: float, phase: int = 0) -> ClockDomain:
        """A new domain on the CPU's PLL."""
        return self._drive(self.cpu_pll, self.domain(name), mhz, phase)

    @staticmethod
    def _drive(pll: ECP5PLL, domain: ClockDomain, mhz: float, phase: int = 0) -> ClockDomain:
        pll.create_clkout(domain, mhz * 1e6, phase, margin=ROUNDING, with_reset=False)
        return domain
