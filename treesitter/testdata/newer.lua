local a = require("a")

-- @ref LLP 1: want(function start)
global function start() end
