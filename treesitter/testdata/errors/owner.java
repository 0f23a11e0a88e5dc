class Before {}

// @ref LLP 1: want(statement)
value class Money {
    // @ref LLP 1: want(statement)
    int cents;
}

// @ref LLP 1: want(type After)
class After {}
