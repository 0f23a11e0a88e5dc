// The address says what is shown, so every view can be linked to, and Back works.

const { findings: allFindings, unreadable } = await chunk('findings')
const views = new Map([
  ['findings', { label: 'Findings', count: allFindings.length, draw: findingsView }],
  ['orphans', { label: 'Orphans', count: allFindings.filter(isOrphan).length, draw: orphansView }],
  ['map', { label: 'Map', draw: mapOrDocumentView }],
])
const main = document.querySelector('main')
const tabs = document.getElementById('tabs')

for (const [name, { label, count }] of views) {
  tabs.append(h('a', { href: `#${name}` }, label, count !== undefined && h('span.count', null, number(count))))
}

/** The lists that have been left, by address, so that coming back finds each as it was. */
const left = new Map()

async function show() {
  const asked = location.hash
  let [name, query] = asked.slice(1).split('?')
  if (!views.has(name)) name = allFindings.length || unreadable ? 'findings' : 'map'
  const kept = left.get(asked)
  const view = kept?.view ?? (await views.get(name).draw(new URLSearchParams(query)))
  if (location.hash !== asked) return
  left.delete(asked)
  for (const tab of tabs.children) tab.setAttribute('aria-current', tab.hash === `#${name}` ? 'page' : 'false')
  const outlineScroll = main.querySelector('.outline')?.scrollTop ?? 0
  main.replaceChildren(view)
  main.querySelector('.outline')?.scrollTo(0, outlineScroll)
  return kept
}

history.scrollRestoration = 'manual'
addEventListener('hashchange', async (event) => {
  const view = main.firstElementChild
  const from = new URL(event.oldURL).hash
  if (view.querySelector('.filters')) left.set(from, { view, focused: document.activeElement, scroll: scrollY })
  if (view.querySelector('.filters [name=order]')) lastMapAddress = from || '#map'
  const kept = await show()
  // The element that held the focus has been replaced, unless it is a tab.
  if (tabs.contains(document.activeElement)) return
  scrollTo(0, kept?.scroll ?? Math.min(scrollY, tabs.offsetTop))
  const current = main.querySelector('.outline[open] [aria-current]') ?? main.querySelector('summary')
  const target = kept && main.contains(kept.focused) ? kept.focused : current
  target?.focus()
})

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, select')) return
  const steps = event.target.matches('.step') ? [...event.target.closest('.steps').querySelectorAll('.step')] : []
  const at = steps.indexOf(event.target)
  const inOutline = event.target.closest('.outline')
  const next = {
    '/': main.querySelector('input[type=search]'),
    ArrowDown: steps[at + 1],
    ArrowUp: steps[at - 1],
    ArrowRight: inOutline && main.querySelector('.pane .step'),
    ArrowLeft: event.target.matches('.pane .step') && main.querySelector('.outline[open] [aria-current]'),
  }[event.key]
  if (next) {
    event.preventDefault()
    next.focus()
  }
})

await show()
