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

async function show() {
  const asked = location.hash
  let [name, query] = asked.slice(1).split('?')
  if (!views.has(name)) name = allFindings.length || unreadable ? 'findings' : 'map'
  const view = await views.get(name).draw(new URLSearchParams(query))
  if (location.hash !== asked) return
  for (const tab of tabs.children) tab.setAttribute('aria-current', tab.hash === `#${name}` ? 'page' : 'false')
  main.replaceChildren(view)
}

/** Puts the focus back where the reader was, since the element that held it has been replaced. */
function refocus() {
  if (tabs.contains(document.activeElement)) return
  const row = [...main.querySelectorAll('.document .step')].find((link) => link.dataset.key === lastOpened)
  const section = main.querySelector('.outline[open] [aria-current]')
  const target = row ?? section ?? main.querySelector('summary, input')
  if (!row) scrollTo(0, Math.min(scrollY, tabs.offsetTop))
  target?.focus()
}

addEventListener('hashchange', () => show().then(refocus))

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
