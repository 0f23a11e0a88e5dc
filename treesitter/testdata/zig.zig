//! @ref LLP 1: want(file)
const std = @import("std");

/// @ref LLP 1: want(type Cart)
pub const Cart = struct {
    //! @ref LLP 1: want(type Cart)

    // @ref LLP 1: want(field Cart.count)
    count: u32 = 0,
    owner: []const u8, // @ref LLP 1: want(field Cart.owner)

    /// @ref LLP 1: want(method Cart.add)
    pub fn add(self: *Cart, size: Size) !void {
        // @ref LLP 1: want(constant Cart.add.note)
        const note =
            \\ // @ref LLP 1: want(string)
        ;
        // @ref LLP 1: want(statement Cart.add)
        if (size == .small) {
            log("@ref LLP 1: want(string)", note, '"');
        } else {
            // @ref LLP 1: want(statement Cart.add)
        }
        // @ref LLP 1: want(variable Cart.add.tries)
        var tries: u8 = 0;
        // @ref LLP 1: want(orphan Cart.add)
    }
    // @ref LLP 1: want(method Cart.clear)
    fn clear() void {}
};

const Size = enum(u8) {
    // @ref LLP 1: want(variant Size.small)
    small,
};

// @ref LLP 1: want(orphan)

// @ref LLP 1: want(test adds)
test "adds" {}
