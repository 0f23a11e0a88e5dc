import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempDisposableSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestContext } from 'node:test'

export const top = join(import.meta.dirname, '../../..')
export const tag = '@' + 'ref'
export const tokens = 'auth/tokens.go'
export const spec = 'llp/0042-tokens.spec.md'

/** A copy of the demo project, which has one broken reference. Its parent folder is the test's too. */
export class Project {
  readonly dir: string

  constructor(t: TestContext) {
    const parent = mkdtempDisposableSync(join(tmpdir(), 'ref-check-'))
    t.after(() => parent.remove())
    this.dir = join(realpathSync(parent.path), 'the demo')
    cpSync(join(top, 'testdata/demo'), this.dir, { recursive: true })
  }

  static committed(t: TestContext): Project {
    const project = new Project(t)
    project.git(['init', '-q'])
    project.commit()
    return project
  }

  commit(): void {
    this.git(['add', '-A'])
    this.git(['-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Change'])
  }

  git(args: string[], input = ''): void {
    execFileSync('git', args, { cwd: this.dir, input, env: { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' } })
  }

  path(name: string): string {
    return join(this.dir, name)
  }

  write(name: string, text: string): void {
    writeFileSync(this.path(name), text)
  }

  /** Returns the text as it was. */
  replace(name: string, from: string, to: string): string {
    const text = readFileSync(this.path(name), 'utf8')
    if (!text.includes(from)) throw new Error(`${name} lacks ${from}`)
    this.write(name, text.replace(from, to))
    return text
  }
}
