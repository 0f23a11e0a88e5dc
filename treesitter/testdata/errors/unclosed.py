import os

# @ref LLP 1: want(function before)
def before():
    pass

def broken(:
    pass

# @ref LLP 1: want(function after)
def after():
    pass
