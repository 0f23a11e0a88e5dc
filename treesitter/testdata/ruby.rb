# @ref LLP 1: want(file)
require 'json'

# @ref LLP 1: want(module Shop)
module Shop
  # @ref LLP 1: want(type Shop.Cart)
  class Cart < Base
    # @ref LLP 1: want(constant Shop.Cart.LIMIT)
    LIMIT = 9
    # @ref LLP 1: want(property Shop.Cart.owner)
    attr_reader :owner

    # @ref LLP 1: want(method Shop.Cart.add)
    private def add(item)
      # @ref LLP 1: want(variable Shop.Cart.add.note)
      note = <<~TEXT
        # @ref LLP 1: want(string)
      TEXT
      if item
        # @ref LLP 1: want(statement Shop.Cart.add)
        log(note)
        # @ref LLP 1: want(orphan Shop.Cart.add)

      # @ref LLP 1: want(statement Shop.Cart.add)
      else
        # @ref LLP 1: want(statement Shop.Cart.add)
      end
    rescue Failure => e
      # @ref LLP 1: want(statement Shop.Cart.add)
    end

    def self.empty(size) # @ref LLP 1: want(method Shop.Cart.empty)
      # @ref LLP 1: want(statement Shop.Cart.empty)
    end
    # @ref LLP 1: want(orphan Shop.Cart)
  end
end

# @ref LLP 1: want(test Shop.Cart)
RSpec.describe Shop::Cart do
  # @ref LLP 1: want(test Shop.Cart.adds)
  it 'adds' do
    check(
      # @ref LLP 1: want(statement Shop.Cart.adds)
      end: 1
    )
  end
end
