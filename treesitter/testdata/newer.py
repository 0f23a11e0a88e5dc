import os

# @ref LLP 1: want(type Pair)
type Pair[T] = tuple[T, T]

class Limits:
    size: int = 1
    """@ref LLP 1: want(field Limits.size)"""

    def check(self):
        run()
        "@ref LLP 1: want(method Limits.check)"
