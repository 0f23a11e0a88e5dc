/*! @ref LLP 1: want(file) */
#![deny(warnings)]
// @ref LLP 1: want(statement)
#[cfg(unix)]
use std::io;

/// @ref LLP 1: want(type Shape)
#[derive(Clone)]
/// @ref LLP 1: want(type Shape)
#[repr(u8)]
pub enum Shape {
    /// @ref LLP 1: want(variant Shape.Circle)
    Circle {
        // @ref LLP 1: want(field Shape.Circle.radius)
        radius: f32,
    },
    Dot, // @ref LLP 1: want(variant Shape.Dot)
    // @ref LLP 1: want(orphan Shape)
}

// @ref LLP 1: want(type Grid)
impl<'a, T> Draw for &'a shapes::Grid<T> {
    // @ref LLP 1: want(constant Grid.SIDES)
    const SIDES: u8 = 4;

    // @ref LLP 1: want(method Grid.draw)
    fn draw(&self) {
        // @ref LLP 1: want(variable Grid.draw.width)
        let Some((width, _)) = self.size() else { return };
        match width {
            // @ref LLP 1: want(statement Grid.draw)
            0 => log!("@ref LLP 1: want(string)"),
            _ => {
                // @ref LLP 1: want(statement Grid.draw)
            }
        }
        // @ref LLP 1: want(orphan Grid.draw)

        println!(
            // @ref LLP 1: want(statement Grid.draw)
            r#"
            // @ref LLP 1: want(string)
            "#
        );
    }
}

// @ref LLP 1: want(macro square)
macro_rules! square {
    ($x:expr) => { $x * $x };
}

mod tests {
    //! @ref LLP 1: want(module tests)

    /* /* nested */ @ref LLP 1: want(function tests.draws) */
    #[test]
    fn draws() {}
}
