def add
  buffer <<line
end
# @ref LLP 1: want(none)
