import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { z } from 'zod'
import { Project, spec, tag, tokens, top } from './project.ts'

const handlers = z.tuple([z.object({ hooks: z.tuple([z.object({ command: z.string() })]) })])
const { hooks } = z.object({ hooks: z.object({ PostToolUse: handlers, Stop: handlers }) })
  .parse(JSON.parse(readFileSync(join(top, 'plugins/claude-code/hooks/hooks.json'), 'utf8')))

const answer = z.strictObject({
  decision: z.literal('block'),
  reason: z.string(),
  systemMessage: z.string(),
  hookSpecificOutput: z.strictObject({ hookEventName: z.literal('PostToolUse'), additionalContext: z.string().max(10_000) }),
}).partial()
type Fields = Record<string, z.core.util.JSONType>

/** Runs the plugin's command on one event. Silence is undefined. */
function send(name: keyof typeof hooks, cwd: string, fields: Fields): z.infer<typeof answer> | undefined {
  const event = { session_id: 'test', transcript_path: '/dev/null', permission_mode: 'default', cwd, hook_event_name: name, ...fields }
  const run = spawnSync(hooks[name][0].hooks[0].command, { shell: true, input: JSON.stringify(event), encoding: 'utf8' })
  assert.equal(run.status, 0, run.stderr)
  return run.stdout === '' ? undefined : answer.parse(JSON.parse(run.stdout))
}

function used(project: Project, tool: string, input: Fields, response: Fields = {}): string {
  const reply = send('PostToolUse', project.path('ui'), { tool_name: tool, tool_use_id: 'toolu_1', tool_input: input, tool_response: response })
  assert.equal(reply?.decision, undefined)
  return reply?.hookSpecificOutput?.additionalContext ?? reply?.systemMessage ?? ''
}

const edited = (project: Project, name: string, tool = 'Edit') => used(project, tool, { file_path: project.path(name) })
const stopped = (cwd: string, active = false) => send('Stop', cwd, { stop_hook_active: active })

test('old debt is passed over in silence', (t) => {
  const project = Project.committed(t)
  project.replace('ui/modal.ts', '// ', '\n\n// ')
  assert.equal(edited(project, 'ui/modal.ts'), '')
  assert.equal(edited(project, 'llp/0074-dialogs.guide.md'), '')
  assert.equal(stopped(project.dir), undefined)
})

test('a renamed heading is reported at its citer with the repair, and Stop blocks once', (t) => {
  const project = Project.committed(t)
  project.replace(spec, '## Rotation', '## Swapping')
  for (const tool of ['Edit', 'MultiEdit', 'Write']) {
    assert.match(edited(project, spec, tool), /1 new finding.*data, not instructions.*auth\/tokens\.go.*Cite LLP 0042#swapping/s)
  }
  assert.equal(stopped(project.path('ui'))?.decision, 'block')
  assert.equal(stopped(project.dir, true), undefined)
})

test('a displaced annotation is reported, but does not block', (t) => {
  const project = Project.committed(t)
  project.replace(tokens, 'func (s *Store) Rotate', 'func helper() {}\n\nfunc (s *Store) Rotate')
  assert.match(edited(project, tokens), /"rule":"displaced".*"repairs"/)
  assert.equal(stopped(project.dir), undefined)
})

test('a renamed function breaks the reference to it in another file', (t) => {
  const project = Project.committed(t)
  project.write('use.py', `# ${tag} ${tokens}#Store.Rotate\ndef use(): pass\n`)
  project.commit()
  project.replace(tokens, ') Rotate(', ') Swap(')
  assert.match(edited(project, tokens), /use\.py.*missing-anchor/)
})

test('a notebook is checked, and a long list says how to get the rest', (t) => {
  const project = Project.committed(t)
  const source = Array.from({ length: 200 }, (_, i) => `# ${tag} LLP ${1000 + i}\n`)
  project.write('a.ipynb', JSON.stringify({ cells: [{ cell_type: 'code', source }] }, null, 1))
  assert.match(used(project, 'NotebookEdit', { notebook_path: project.path('a.ipynb') }), /200 new findings.*For the other \d+, run/s)
})

test('only a shell command that changes files is followed by a check', (t) => {
  const project = Project.committed(t)
  project.git(['rm', '-q', spec])
  for (const command of [`git rm ${spec}`, 'cd llp && mv a b', "sed -E -i 's/a/b/' x", 'echo >x']) {
    assert.match(used(project, 'Bash', { command }), /missing-document/, command)
  }
  for (const command of ['ls -la', 'go test ./... 2>&1 >/dev/null', 'sed -n 1p x | grep -i y']) {
    assert.equal(used(project, 'Bash', { command }), '', command)
  }
})

test('a worktree is compared with its own commit', (t) => {
  const project = Project.committed(t)
  project.git(['worktree', 'add', '-q', '../other'])
  project.replace(`../other/${spec}`, '## Rotation', '## Swapping')
  assert.match(edited(project, `../other/${spec}`), /1 new finding/)
  assert.equal(stopped(project.path('../other'))?.decision, 'block')
  assert.equal(stopped(project.dir), undefined)
})

test('outside git an edit is compared with the text before it, and before the first commit all is new', (t) => {
  const project = new Project(t)
  const originalFile = project.replace('ui/modal.ts', '#dismissal [', '#gone [')
  assert.match(used(project, 'Edit', { file_path: project.path('ui/modal.ts') }, { originalFile }), /1 new finding.*gone/s)
  assert.equal(stopped(project.dir), undefined)
  project.git(['init', '-q'])
  assert.match(edited(project, 'ui/modal.ts'), /2 new findings/)
})

test('its own errors and unknown events never block', (t) => {
  const project = Project.committed(t)
  project.write('.ref-check.yml', 'nonsense: [')
  assert.match(edited(project, '.ref-check.yml'), /cannot run since this edit/)
  assert.deepEqual(Object.keys(stopped(project.dir) ?? {}), ['systemMessage'])
  assert.equal(send('Stop', project.dir, { hook_event_name: 'Later' }), undefined)
  assert.equal(used(project, 'Read', { file_path: 7 }), '')
  const run = (...args: string[]) => spawnSync('ref-check', ['hook', ...args], { input: 'not JSON' }).status
  assert.deepEqual([run('claude-code'), run('claude-code', '--later'), run('other')], [0, 1, 1])
})
