x = 1
=begin
@ref LLP 1: want(function total)
=end
def total; end
