// The address says what is shown, so every view can be linked to, and Back works.

const { findings: allFindings, unreadable } = await chunk('findings')
const views = new Map([
  ['findings', { label: 'Findings', count: allFindings.length, draw: findingsView }],
  ['orphans', { label: 'Orphans', count: allFindings.filter(isOrphan).length, draw: orphansView }],
  ['map', { label: 'Map', draw: mapOrDocumentView }],
])
const home = allFindings.length || unreadable ? 'findings' : 'map'
const main = document.querySelector('main')
const tabs = document.getElementById('tabs')

for (const [name, { label, count }] of views) {
  tabs.append(h('a', { href: `#${name}` }, label, count !== undefined && h('span.count', null, number(count))))
}

/** The views that have been left, so that coming back finds each as it was: a list by its address, and a document by its entry in the history. */
const left = new Map()
const mostLeft = 30
/** Names the entry of the history that is shown. */
let visit

async function draw(name, query) {
  if (views.has(name) || !name) return views.get(name || home).draw(new URLSearchParams(query))
  return h('div', null, notice(`This report has no view “${name}”.`), await views.get(home).draw(new URLSearchParams()))
}

async function show() {
  const asked = location.hash
  const [name, ...query] = asked.slice(1).split('?')
  if (!history.state) history.replaceState(Math.random(), '')
  const key = left.has(asked) ? asked : history.state
  const kept = left.get(key)
  const view = kept?.view ?? (await draw(name, query.join('?')))
  if (location.hash !== asked) return
  left.delete(key)
  visit = history.state
  const current = views.has(name) ? name : home
  for (const tab of tabs.children) tab.setAttribute('aria-current', tab.hash === `#${current}` ? 'page' : 'false')
  const outlineScroll = kept?.outlineScroll ?? main.querySelector('.outline')?.scrollTop ?? 0
  main.replaceChildren(view)
  main.querySelector('.outline')?.scrollTo(0, outlineScroll)
  markTiles()
  return kept
}

function leave(from) {
  const view = main.firstElementChild
  const state = { view, focused: document.activeElement, scroll: scrollY, outlineScroll: view.querySelector('.outline')?.scrollTop }
  left.set(view.querySelector('.filters') ? from : visit, state)
  if (left.size > mostLeft) left.delete(left.keys().next().value)
  if (view.querySelector('.filters [name=order]') && !view.querySelector('.notice')) lastMapAddress = from || '#map'
}

history.scrollRestoration = 'manual'
addEventListener('hashchange', async (event) => {
  leave(new URL(event.oldURL).hash)
  const kept = await show()
  // The element that held the focus has been replaced, unless it is in the header.
  const inHeader = document.activeElement.closest('header')
  if (kept || !inHeader) scrollTo(0, kept?.scroll ?? Math.min(scrollY, tabs.offsetTop))
  if (inHeader) return
  const current = main.querySelector('.outline[open] [aria-current]') ?? main.querySelector('summary')
  const target = kept && main.contains(kept.focused) ? kept.focused : current
  target?.focus({ preventScroll: Boolean(kept) })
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
