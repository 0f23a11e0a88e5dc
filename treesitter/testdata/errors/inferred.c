int before;

// @ref LLP 1: want(statement)
auto x = 1;
