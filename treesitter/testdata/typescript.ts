/**
 * @module queue
 * @ref LLP 1: want(file)
 */
import type { Job } from './job'

// @ref LLP 1: want(module jobs.queue)
export namespace jobs.queue {
  // @ref LLP 1: want(type jobs.queue.State)
  export enum State {
    // @ref LLP 1: want(variant jobs.queue.State.Idle)
    Idle,
    Busy = 2, // @ref LLP 1: want(variant jobs.queue.State.Busy)
  }
}

// @ref LLP 1: want(type Options)
export interface Options<T> {
  // @ref LLP 1: want(property Options.limit)
  limit?: number
  // @ref LLP 1: want(method Options.run)
  run(job: T): void
}

// @ref LLP 1: want(type Outcome)
type Outcome =
  // @ref LLP 1: want(statement Outcome)
  | 'done'
  | 'failed'

@Injectable()
// @ref LLP 1: want(type Queue)
export abstract class Queue<T> {
  // @ref LLP 1: want(method Queue.push)
  @Traced()
  // @ref LLP 1: want(method Queue.push)
  @Timed()
  push(job: Job) {}

  // @ref LLP 1: want(field Queue.depth)
  @Input() private depth = 0
  // @ref LLP 1: want(method Queue.drain)
  abstract drain(): void
}

// @ref LLP 1: want(module legacy)
declare module 'legacy' {
  // @ref LLP 1: want(function legacy.start)
  export function start(): void
}
