"""How a check fails. It is no `assert`, which `python -O` would skip."""


class BrokenGuaranteeError(Exception):
    pass


def require(holds, complaint):
    if not holds:
        raise BrokenGuaranteeError(complaint)
