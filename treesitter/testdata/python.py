#!/usr/bin/env python3
"""@ref LLP 1: want(file)"""
# @ref LLP 1: want(file)

import os

# @ref LLP 1: want(variable LIMIT)
LIMIT = 3
low, high = 1, 2  # @ref LLP 1: want(variable low)
table = {
    # @ref LLP 1: want(statement table)
    "a": 1,
    # @ref LLP 1: want(orphan table)
}


@register
# @ref LLP 1: want(type Reader)
@final
class Reader:  # @ref LLP 1: want(type Reader)
    '''
    @ref LLP 1: want(type Reader)
    '''

    # @ref LLP 1: want(field Reader.path)
    path: str

    def read(self):
        # @ref LLP 1: want(statement Reader.read)
        self.count = 0
        if self.path:
            # @ref LLP 1: want(variable Reader.read.text)
            text = f"""
            # @ref LLP 1: want(string)
            """
            # @ref LLP 1: want(orphan Reader.read)
        # @ref LLP 1: want(statement Reader.read)
        else:
            print("@ref LLP 1: want(string)")
# @ref LLP 1: want(statement Reader.read)
        return text  # @ref LLP 1: want(statement Reader.read)
    # @ref LLP 1: want(method Reader.close)
    def close(self): pass
    # @ref LLP 1: want(orphan Reader)

# @ref LLP 1: want(orphan)

def main():
        # @ref LLP 1: want(statement main)
    run()
    # @ref LLP 1: want(orphan main)
