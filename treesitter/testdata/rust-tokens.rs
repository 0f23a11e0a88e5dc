const OPEN: char = '{';
const QUOTE: u8 = b'\'';

fn longest<'a>(left: &'a str) -> &'a str {
    let program = r##"
fn inner() { "#
    run();

    // @ref LLP 1: want(string)

    run();
"##;
    let text = "
}
\"
// @ref LLP 1: want(string)
";
    /* { /* } */ ' */
    // @ref LLP 1: want(orphan longest)

    'outer: loop {
        break 'outer;
    }
    // @ref LLP 1: want(variable longest.x)
    let Point {
        x,
        y,
    } = origin();
    left
}
