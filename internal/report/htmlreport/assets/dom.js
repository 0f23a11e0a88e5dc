// Elements are built only through h(), whose string children become text nodes. Nothing is parsed as HTML.

/** h('a.link', {href}, ...children). Children and attributes that are null, undefined or false are left out. */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.')
  const element = document.createElement(tag)
  element.classList.add(...classes)
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === 'function') element.addEventListener(name, value)
    else if (value != null && value !== false) element.setAttribute(name, value === true ? '' : value)
  }
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child)
  }
  return element
}

const numberFormat = new Intl.NumberFormat('en')
const number = (count) => numberFormat.format(count)
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`
const badge = (kind, text = kind) => h(`span.badge.${kind}`, null, text)
const placeOf = (entry) => h('span.place', null, `${entry.file}:${entry.line}:${entry.column}`)

const notice = (...content) => h('div.card.warning.notice', { role: 'alert' }, content)

/** Returns the address of a view. Empty parameters are left out. */
function address(view, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)))
  return `#${view}${query && '?'}${query}`
}

/** Draws a page of items at a time, so that a list of any length costs the same to open. */
function paged(items, size, draw, drawnAtFirst = size) {
  const list = h('div.steps')
  const more = h('button.more', { type: 'button', click: () => extend(size).focus() })
  const extend = (count) => {
    const from = list.children.length
    for (let i = from; i < Math.min(items.length, from + count); i++) list.append(draw(items[i], i))
    const left = items.length - list.children.length
    more.hidden = left === 0
    more.textContent = `Show more (${number(left)} left)`
    return list.children[from]?.querySelector('.step')
  }
  extend(drawnAtFirst)
  return h('div', null, list, more)
}

/** A form whose fields are kept in the address. draw(values) returns the summary and the results. */
function filtered(view, parameters, fields, draw) {
  const status = h('p.quiet', { role: 'status' })
  const results = h('div')
  const form = h('form.filters', { role: 'search', submit: (event) => event.preventDefault() }, fields)
  const update = () => {
    const values = Object.fromEntries(new FormData(form))
    const [summary, content] = draw(values)
    status.textContent = summary
    results.replaceChildren(content)
    return values
  }
  const ignored = []
  for (const [name, value] of parameters) {
    const field = form.elements.namedItem(name)
    if (field && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value
    else ignored.push(`${name} “${value}”`)
  }
  const stale = ignored.length > 0 && notice(`This report has no ${ignored.join(' and no ')}, so that part of the address is ignored.`)
  form.addEventListener('input', () => {
    if (stale) stale.remove()
    history.replaceState(history.state, '', address(view, update()))
    markTiles()
  })
  form.addEventListener('keydown', (event) => {
    const first = results.querySelector('.step')
    if (first && event.target.type === 'search' && !event.isComposing && (event.key === 'Enter' || event.key === 'ArrowDown')) {
      event.preventDefault()
      first.focus()
    }
  })
  update()
  return h('div', null, stale, form, status, results)
}

/** Marks the tile whose severity is chosen. A click on that one lifts the filter. */
function markTiles() {
  const chosen = document.querySelector('main [name=severity]')?.value
  for (const tile of document.querySelectorAll('.totals a')) {
    const severity = tile.classList[0]
    tile.setAttribute('aria-current', severity === chosen)
    tile.href = address('findings', { severity: severity !== chosen && severity })
  }
}

const searchField = (placeholder) =>
  h('label.search', null, 'Search', h('input', { type: 'search', name: 'text', placeholder, autocomplete: 'off', 'aria-keyshortcuts': '/' }))

const selectField = (name, label, options) =>
  h('label', null, label, h('select', { name }, options.map(([value, text]) => h('option', { value }, text))))

/** Returns a test for whether an item's text holds every word of a query. */
function holdsWords(query, textOf) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  return (item) => words.every((word) => (item.searched ??= textOf(item).toLowerCase()).includes(word))
}
