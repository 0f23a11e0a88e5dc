fn before() {}

/* @ref LLP 1: want(none)

fn after() {}
