def join(parts)
  text = +""
  parts.each { |part| text <<part }
  # @ref LLP 1: want(statement join)
  puts <<eos
# @ref LLP 1: want(string)
eos
end

# @ref LLP 1: want(function after)
def after; end
