#!/usr/bin/env node
/**
 * A module with no semicolons.
 * @ref LLP 1: want(file)
 */

import 'setup'
import fs, { open } from 'node:fs'
import * as path from "node:path";
import {
  first,
  second as other,
} from './parts.js'

// @ref LLP 1: want(orphan)

/**
 * What the module is for, in its own words,
 * over two lines.
 * @ref LLP 1: want(file)
 */

import data from './data.json' with { type: 'json' }

// --- A banner, which is long enough to lose its middle ---
// @ref LLP 1: want(section)

// @ref LLP 1: want(constant limit)
const limit = 10
// @ref LLP 1: want(function later)
const later =
  async function () {}
export
// @ref LLP 1: want(constant exported)
const exported = `text`

export default
function run(list) {
  let total = list[0]
  // @ref LLP 1: want(constant run.label)
  const label = 'a'
  if (total)
    // @ref LLP 1: want(statement run)
    return label
  else
    throw total
  for (const item of list)
    await item
  total = await
    // @ref LLP 1: want(statement run)
    import('./late.js')
  /*
   * Lines in the middle of a comment
   * @ref LLP 1: want(variable run.rest)
   */ let rest = total++
  return rest
  // @ref LLP 1: want(orphan run)
}

@sealed
class Box {
  size = 1
  // @ref LLP 1: want(method Box.open)
  async open() {}
  // @ref LLP 1: want(orphan Box)
}
