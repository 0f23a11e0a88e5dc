import defer * as tools from './tools'

// @ref LLP 1: want(function before)
export function before() {}

export function uses() {
  // @ref LLP 1: want(statement uses)
  source |> parse(%) |> print(%)
}

// @ref LLP 1: want(function after)
export function after() {
  // @ref LLP 1: want(orphan after)

  return '// @ref LLP 1: want(string)'
}
