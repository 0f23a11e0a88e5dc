fn before() {}

const trait Zero {
    // @ref LLP 1: want(statement)
    fn zero();
}
