"""Runs kernels on the model, and checks that they leave nothing behind."""

from ucode.run import Runner


class WipedRunner(Runner):
    """Each kernel but the `unfinished`, refused or not, must leave the engine as it found it."""

    def __init__(self, image, unfinished=()):
        super().__init__(image)
        self.unfinished, self.clean = unfinished, self.state()
        registers, accumulators, digits, *_ = self.clean
        assert {*(registers[n] for n in image.scratch), *accumulators, *digits} == {0}

    def state(self):
        model = self.model
        stores = model.registers, model.accumulators, model.digits, model.matrix
        return [*(list(store.values) for store in stores), model.zeta, model.f]

    def __call__(self, name, *inputs):
        try:
            return super().__call__(name, *inputs)
        finally:
            assert name in self.unfinished or self.state() == self.clean
