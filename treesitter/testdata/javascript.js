#!/usr/bin/env node
// @ref LLP 1: want(file)
'use strict'
const { join } = require('node:path')

// @ref LLP 1: want(orphan)

// What the module is for, in its own words,
// over two lines.
// @ref LLP 1: want(file)

// @ref LLP 1: want(function load)
export async function load(path) {
  // @ref LLP 1: want(constant load.text)
  const text = await read(path), // @ref LLP 1: want(constant load.text)
    // @ref LLP 1: want(constant load.size)
    size = 2
  // @ref LLP 1: want(variable load.first)
  let [first, second] = text
  if (text) { // @ref LLP 1: want(statement load)
    // @ref LLP 1: want(statement load)
    use(
      // @ref LLP 1: want(statement load)
      first,
      second, // @ref LLP 1: want(statement load)
    )
    // @ref LLP 1: want(orphan load)
  }
  switch (size) {
    case 1:
      // @ref LLP 1: want(statement load)

    // @ref LLP 1: want(statement load)
    case 2:
      use(/* @ref LLP 1: want(statement load) */ size)
  }
  try {
    use(`${text /* @ref LLP 1: want(statement load) */}
// @ref LLP 1: want(string)
`)
  } catch {
    // @ref LLP 1: want(statement load)
  }
} // @ref LLP 1: want(function load)

// @ref LLP 1: want(type Store)
class Store {
  // @ref LLP 1: want(field Store.#rows)
  #rows = new Map()
  // @ref LLP 1: want(method Store.clear)
  clear = () => {}

  /** @ref LLP 1: want(method Store.size) */
  get size() {
    return this.#rows.size
  }
  // @ref LLP 1: want(orphan Store)
}

// @ref LLP 1: want(method Store.dump)
Store.prototype.dump = function dump() {
  // @ref LLP 1: want(statement Store.dump)
  print('// @ref LLP 1: want(string)', /@ref LLP 1: want(string)/)
}

// ─── Settings ───
// @ref LLP 1: want(section)

const settings = {
  // @ref LLP 1: want(property settings.retry-limit)
  'retry-limit': 3,
  port: 80, // @ref LLP 1: want(property settings.port)
  // @ref LLP 1: want(property settings.join)
  join,
  // @ref LLP 1: want(function settings.start)
  start: () => {},
}

/**
 * @ref LLP 1: want(type Row)
 * @typedef {{ id: number }} Row
 */

// @ref LLP 1: want(test the store)
describe('the store', () => {
  // @ref LLP 1: want(test the store.keeps rows)
  it.each([1, 2])('keeps rows', () => {
    // @ref LLP 1: want(statement the store.keeps rows)
    context.set('key', 1)
  })
})

// @ref LLP 1: want(function default)
export default function () {}

// @ref LLP 1: want(orphan)
// function gone() {}

// @ref LLP 1: want(orphan)
