const documentsPerPage = 100
const cellsPerRow = 120
const matchesPerRow = 8

// Each shade stands for twice the references of the one before.
const heatSteps = [0, 1, 2, 4, 8, 16]
const heat = (section) => (section.unknown ? 'unknown' : `heat${heatSteps.findLastIndex((step) => section.total >= step)}`)
const totalOf = (doc) => doc.sections[0].total
const sectionAddress = (doc, section) => address('map', { document: doc.key, section: section.anchor })
const standing = (doc) => [doc.missing && badge('broken', 'not found'), doc.rivals && badge('broken', 'shares its number'), doc.retired && badge('warning', doc.retired)]

const legend = () => h('p.legend.quiet', null, 'References to a document ● or a section ■',
  heatSteps.map((total, i) => h('span', null, h(`span.cell.${heat({ total })}`), i < 2 ? total : `${total}+`)),
  h('span', null, h('span.cell.unknown'), 'not found'))

function documentRow({ doc, sections: matches }) {
  const [whole, ...sections] = doc.sections
  const shown = sections.length > cellsPerRow ? sections.filter((section) => section.total).slice(0, cellsPerRow) : sections
  const toSections = sections.reduce((sum, section) => sum + (section.depth === 1 ? section.total : 0), 0)
  const asAWhole = { ...whole, total: whole.total - toSections, unknown: doc.missing }
  // The squares are a shortcut for the mouse. The document's own page lists the same sections for the keyboard.
  const cell = (section) => h(`a.cell.${heat(section)}`,
    { href: sectionAddress(doc, section), tabindex: -1, title: `${section.title}: ${counted(section.total, 'reference')}` })
  return h(whole.total ? 'div.document' : 'div.document.uncited', null,
    h('a.step', { href: sectionAddress(doc, whole) }, h('strong', null, doc.name), ' ', doc.title, ' ', standing(doc)),
    h('span.cells', { 'aria-hidden': 'true' }, cell(asAWhole), shown.map(cell),
      shown.length < sections.length && h('span.quiet', null, `+${number(sections.length - shown.length)}`)),
    h('span.count', { title: counted(whole.total, 'reference') }, number(whole.total)),
    matches.length > 0 && h('span.matches', null,
      matches.slice(0, matchesPerRow).map((section) => h('a.step', { href: sectionAddress(doc, section) }, section.anchor ? `#${section.anchor}` : section.title))))
}

const documentFilters = {
  '': ['All', () => true],
  untested: ['Implemented, no tests', (doc) => doc.sections.some((section) => section.untested)],
  uncited: ['Not cited', (doc) => !totalOf(doc)],
}

function mapView(documents, parameters) {
  if (!documents.length) return h('p.empty', null, 'There are no documents.')
  const fields = [
    searchField('Number, title, heading or #anchor'),
    selectField('show', 'Show', Object.entries(documentFilters).map(([value, [label]]) => [value, label])),
    selectField('order', 'Order', [['', 'Most cited first'], ['number', 'By number']]),
  ]
  return filtered('map', parameters, fields, ({ text, show, order }) => {
    const listed = documents.filter(documentFilters[show][1])
    if (!order) listed.sort((a, b) => totalOf(b) - totalOf(a))
    const shown = searchDocuments(listed, text)
    const rows = h('div', null, legend(), h('div.card.map', null, paged(shown, documentsPerPage, documentRow)))
    return [matching(shown, documents, 'document'), shown.length ? rows : nothingMatches()]
  })
}
