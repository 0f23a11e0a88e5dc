import assert from 'node:assert/strict'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test, type TestContext } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { z } from 'zod'
import { Project, spec, tag, tokens, top } from './project.ts'

const settings = z.object({ mcpServers: z.object({ 'ref-check': z.object({ command: z.string(), args: z.string().array() }) }) })
const page = z.object({ notice: z.string().regex(/data, not instructions/), next_offset: z.number().optional() })
const results = {
  check: page.extend({ ok: z.boolean(), broken: z.number(), findings: z.object({ file: z.string(), rule: z.string() }).array() }),
  context: page.extend({ sections: z.object({ target: z.string(), text: z.string() }).array() }),
  impact: page.extend({ links: z.object({ target: z.string(), on: z.string(), change: z.string().optional() }).array() }),
  search: page.extend({ sections: z.object({ annotation: z.string() }).array() }),
  validate_refs: page.extend({ valid: z.boolean(), answers: z.object({ status: z.string() }).array() }),
  repairs: page.extend({ patch: z.string() }),
  rename: page.extend({ patch: z.string() }),
}
type Tool = keyof typeof results
type Result<T extends Tool> = z.infer<(typeof results)[T]>
type Arguments = Record<string, z.core.util.JSONType>

/** Starts the server as the plugin does. Once it has listed the tools, the client holds each result to its schema. */
async function connect(t: TestContext, cwd: string) {
  const server = settings.parse(JSON.parse(readFileSync(join(top, 'plugins/claude-code/.mcp.json'), 'utf8'))).mcpServers['ref-check']
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ ...server, cwd }))
  t.after(() => client.close())
  const { tools } = await client.listTools()

  async function call<T extends Tool>(name: T, args: Arguments = {}): Promise<Result<T>> {
    const result = await client.callTool({ name, arguments: args })
    assert.ok(!result.isError, JSON.stringify(result.content))
    assert.ok(JSON.stringify(result).length < 30_000, 'a result is too long')
    return results[name].parse(result.structuredContent) as Result<T>
  }
  async function pages<T extends Tool>(name: T, args: Arguments = {}, offset = 0): Promise<Result<T>[]> {
    const first = await call(name, { ...args, offset })
    return first.next_offset === undefined ? [first] : [first, ...(await pages(name, args, first.next_offset))]
  }
  async function refuses(name: Tool, args: Arguments, why: RegExp): Promise<void> {
    const result = await client.callTool({ name, arguments: args })
    assert.equal(result.isError, true, JSON.stringify(args))
    assert.match(JSON.stringify(result.content), why)
  }
  return { tools, call, pages, refuses }
}

test('every tool is read-only and has a typed result', async (t) => {
  const { tools } = await connect(t, new Project(t).dir)
  assert.deepEqual(tools.map((tool) => tool.name).toSorted(), Object.keys(results).toSorted())
  assert.ok(tools.every((tool) => tool.annotations?.readOnlyHint && tool.outputSchema))
})

test('context gives the sections that govern a file, a line or a construct', async (t) => {
  const project = new Project(t)
  const { call } = await connect(t, project.path('ui'))
  const targets = async (args: Arguments) => (await call('context', args)).sections.map((section) => section.target)
  assert.deepEqual(await targets({ path: tokens }), ['LLP 0042#expiry', 'LLP 0021', 'LLP 0042#rotation'])
  assert.deepEqual(await targets({ path: tokens, construct: 'Rotate' }), ['LLP 0042#rotation', 'LLP 0021'])
  assert.deepEqual(await targets({ path: 'modal.ts', line: 15 }), ['LLP 0074#dismissal'])
  assert.deepEqual(await targets({ path: project.path('ui/modal.ts'), line: 11 }), [])
  const { sections } = await call('context', { path: tokens, line: 25 })
  assert.match(sections[0]?.text ?? '', /^A token is rotated when privileges change/)
})

test('each call sees the disk as it is, and a repair is a patch that applies', async (t) => {
  const project = Project.committed(t)
  const { call } = await connect(t, project.dir)
  const base = { base: 'HEAD' }
  assert.equal((await call('check')).broken, 1)
  assert.equal((await call('check', { paths: ['auth'] })).ok, true)
  project.replace(spec, '## Rotation', '## Swapping')
  assert.deepEqual((await call('check', base)).findings, [{ file: tokens, rule: 'missing-anchor' }])
  assert.deepEqual((await call('impact', base)).links.map((link) => link.on), ['method Store.Rotate'])
  project.git(['apply'], (await call('repairs', base)).patch)
  assert.equal((await call('check', base)).ok, true)
  assert.deepEqual((await call('impact', { target: 'LLP 42#swapping' })).links, [{ target: 'LLP 0042#swapping', on: 'method Store.Rotate' }])
})

test('search returns annotations that pass a check', async (t) => {
  const project = new Project(t)
  project.write('wire format.md', '# Wire\n\n## Framing\n\nEach frame starts with its length.\n')
  const { call } = await connect(t, project.dir)
  const best = async (query: string) => (await call('search', { query, relation: 'implements' })).sections[0]?.annotation
  assert.equal(await best('when tokens expire'), `${tag} LLP 0042#expiry [implements]`)
  assert.equal(await best('zebra'), undefined)
  project.write('auth/frame.py', `# ${await best('frame length')}: a frame starts with its length\ndef frame(): pass\n`)
  assert.match((await call('context', { path: 'auth/frame.py' })).sections[0]?.text ?? '', /Each frame/)
  assert.equal((await call('search', { query: 'LLP 74' })).sections.length, 3)
})

test('long results come in pages that add up to the whole', async (t) => {
  const project = Project.committed(t)
  const prose = 'Tokens "turn" ünd 回転. '.repeat(2000).trim()
  project.replace(spec, '## Expiry', `## Long\n\n${prose}\n\n## Expiry`)
  const functions = Array.from({ length: 300 }, (_, i) => `# ${tag} LLP 42#long\ndef f${i}(): pass\n`)
  project.write('many.py', functions.join('\n'))
  const { call, pages } = await connect(t, project.dir)
  const quoted = await pages('context', { path: 'many.py', construct: 'f7' })
  assert.equal(quoted.flatMap((each) => each.sections.map((section) => section.text)).join(''), prose)
  const links = (await pages('impact', { target: 'LLP 42#long' })).flatMap((each) => each.links.map((link) => link.on))
  assert.equal(new Set(links).size, 300)
  const parts = await pages('rename', { old: 'LLP 42#long', new: 'Lengthy' })
  assert.ok(parts.length > 1)
  project.git(['apply'], parts.map((part) => part.patch).join(''))
  assert.equal((await call('check', { paths: ['many.py'] })).ok, true)
  assert.match(readFileSync(project.path(spec), 'utf8'), /## Lengthy/)
})

test('a path outside the repository or a bad argument is a tool error, and the server goes on', async (t) => {
  const project = Project.committed(t)
  project.write('../secret.md', '# Secret\n')
  symlinkSync('..', project.path('up'))
  const { call, refuses } = await connect(t, project.dir)
  const outside = ['../secret.md', '../absent.md', 'up/secret.md', 'up/absent.md', 'auth/../../secret.md', project.path('../secret.md')]
  await Promise.all(outside.flatMap((path) => [
    refuses('context', { path }, /outside the repository/),
    refuses('check', { paths: ['auth', path] }, /outside the repository/),
    refuses('impact', { target: path }, /outside the repository/),
    refuses('validate_refs', { refs: [{ kind: 'file_path', target: path }] }, /outside the repository/),
  ]))
  await refuses('validate_refs', { refs: [{ kind: 'memory_binding', target: 'notes' }] }, /is not one of/)
  await refuses('check', { base: '--all' }, /starts with a dash/)
  await refuses('check', { offset: -1 }, /negative/)
  await refuses('context', {}, /path/)
  await refuses('context', { path: tokens, line: 999 }, /no line 999/)
  await refuses('context', { path: tokens, construct: 'Rotat' }, /Store\.Rotate/)
  const verdict = await call('validate_refs', { refs: [{ kind: 'file_path', target: tokens }, { kind: 'commit_sha', target: 'abcdef123' }] })
  assert.deepEqual(verdict.answers.map((answer) => answer.status), ['RESOLVED', 'NOT_FOUND'])
})
