-- @ref LLP 1: want(file)
local json = require("json")

-- @ref LLP 1: want(variable Cart)
local Cart = {
  -- @ref LLP 1: want(field Cart.limit)
  limit = 9,
  size = 0, -- @ref LLP 1: want(field Cart.size)
}

--- @ref LLP 1: want(method Cart.add)
---@param item table<string, fun(): integer>
function Cart:add(item)
  -- @ref LLP 1: want(variable Cart.add.note)
  local note = [[
  -- @ref LLP 1: want(string)
  ]]
  if item then
    -- @ref LLP 1: want(statement Cart.add)
    log(note)
    -- @ref LLP 1: want(orphan Cart.add)
  else
    -- @ref LLP 1: want(statement Cart.add)
  end
  -- @ref LLP 1: want(orphan Cart.add)
end

--[[
@ref LLP 1: want(function reset)
]]
local function reset()
  -- @ref LLP 1: want(statement reset)
end

-- @ref LLP 1: want(method Cart.clear)
Cart.clear = function() end

-- @ref LLP 1: want(test the cart)
describe("the cart", function() end)

-- @ref LLP 1: want(statement)
return Cart
