"""Attacks on Zheng's signcryption, in any group."""

from golden.formats import Kind
from golden.schemes import zheng
from golden.tests.scheme_world import MESSAGE


def attacks(w):
    model, group, opening = w.model, w.model.group, w.calls["unsigncrypt"]
    A, B, C = (model.secret_key(**w.common, sk=user["sk"]) for user in (w.alice, w.bob, w.carol))

    def sent(h, z, c):
        return model.wrap(Kind.CIPHERTEXT, group.encode_scalar(h), group.encode_scalar(z), c)

    h, c = zheng.seal(model, group.G * 0, A, B, MESSAGE)
    yield "forged with z = 0", opening.but("rejected", msg=sent(h, 0, c))
    yield "forged with z = q", opening.but("not_canonical", msg=sent(h, group.order, c))
    yield "K = O through h", opening.but("rejected", msg=sent(group.order - A.x, 1, c))

    honest = opening.arguments["msg"]
    h, z = group.nonzero_scalars(honest[8:40], honest[40:72])
    scaled = sent(h, z * B.x * group.invert(C.x) % group.order, honest[72:])
    yield "z scaled for another receiver", opening.but("rejected", sk=w.carol["sk"], msg=scaled)
