"""edwards25519 in plain integers, with no help from libsodium or the product."""

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
ZERO = (0, 1)


def add(one, other):
    (x, y), (u, v) = one, other
    k = D * x * y * u * v % P
    inverse = pow(1 - k * k, -1, P)
    return (x * v + y * u) * (1 - k) * inverse % P, (y * v + x * u) * (1 + k) * inverse % P


def times(scalar, point):
    result = ZERO
    for bit in f"{scalar:b}":
        result = add(result, result)
        if bit == "1":
            result = add(result, point)
    return result


def lift(y, odd):
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    if x * x % P != square:
        x = x * pow(2, (P - 1) // 4, P) % P
    assert x * x % P == square, "not on the curve"
    return (x if x % 2 == odd else -x % P), y


def decode(text):
    odd, y = divmod(int.from_bytes(bytes.fromhex(text), "little"), 2**255)
    return lift(y, odd)


def encode(point):
    x, y = point
    return (y + x % 2 * 2**255).to_bytes(32, "little").hex()


def from_uniform(data):
    odd, r = divmod(int.from_bytes(data, "little"), 2**255)
    u = -486662 * pow(1 + 2 * r * r, -1, P) % P
    if pow(u**3 + 486662 * u * u + u, (P - 1) // 2, P) == P - 1:
        u = -u - 486662
    return times(8, lift((u - 1) * pow(u + 1, -1, P) % P, odd))


# The point with y = 3 has order 8·L, so L times it generates the points of small order.
TORSION = [times(k, times(L, lift(3, 0))) for k in range(8)]


def bad_points(good):
    """What must never be taken for a point, some of it made from the point `good`."""
    yield from map(encode, TORSION)
    yield from (encode(add(decode(good), point)) for point in TORSION[1:])
    unreduced = [P, P + 1, P + 3]
    signed_zeros = [2**255 + 1, 2**255 + P - 1]
    off_the_curve = [2]
    for number in unreduced + signed_zeros + off_the_curve:
        yield number.to_bytes(32, "little").hex()


def bad_scalars(good):
    value = int.from_bytes(bytes.fromhex(good), "little")
    return [number.to_bytes(32, "little").hex() for number in (0, L, value + L, 2**256 - 1)]
