const documentsPerPage = 100
const citationsPerPage = 100
const sectionsPerPage = 300
const cellsPerRow = 120

// Each shade stands for twice the references of the one before.
const heatSteps = [0, 1, 2, 4, 8, 16]
const heat = (section) => (section.unknown ? 'unknown' : `heat${heatSteps.findLastIndex((step) => section.total >= step)}`)
const totalOf = (doc) => doc.sections[0].total
const sectionAddress = (doc, section) => address('map', { document: doc.key, section: section.anchor })
const standing = (doc) => (doc.missing ? badge('broken', 'not found') : doc.retired && badge('warning', doc.retired))

const legend = () => h('p.legend.quiet', null, 'References to a document ● or a section ■',
  heatSteps.map((total, i) => h('span', null, h(`span.cell.${heat({ total })}`), i < 2 ? total : `${total}+`)),
  h('span', null, h('span.cell.unknown'), 'not found'))

function documentRow(doc) {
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
    h('span.count', { title: counted(whole.total, 'reference') }, number(whole.total)))
}

const documentFilters = {
  '': ['All', () => true],
  untested: ['Implemented, no tests', (doc) => doc.sections.some((section) => section.untested)],
  uncited: ['Not cited', (doc) => !totalOf(doc)],
}

function mapView(documents, parameters) {
  if (!documents.length) return h('p.empty', null, 'There are no documents.')
  const fields = [
    searchField('Number, title or heading'),
    selectField('show', 'Show', Object.entries(documentFilters).map(([value, [label]]) => [value, label])),
    selectField('order', 'Order', [['', 'Most cited first'], ['number', 'By number']]),
  ]
  const textOf = (doc) => [doc.name, doc.path, doc.title, ...doc.sections.slice(1).map((section) => section.title)].join(' ')
  return filtered('map', parameters, fields, ({ text, show = '', order }) => {
    const shown = documents.filter(documentFilters[show][1]).filter(holdsWords(text, textOf))
    if (!order) shown.sort((a, b) => totalOf(b) - totalOf(a))
    const rows = h('div', null, legend(), h('div.card.map', null, paged(shown, documentsPerPage, documentRow)))
    return [matching(shown, documents, 'document'), shown.length ? rows : nothingMatches()]
  })
}

function drawProse({ tag, text, children = [] }) {
  const content = [text, children.map(drawProse)]
  return tag ? h(tag, null, content) : content
}

function sectionIntro(doc, cited) {
  const section = doc.sections[cited.index]
  return h('div.intro', null,
    h('h3', null, section.title, ' ', section.depth > 0 && !section.unknown && h('span.anchor', null, `#${section.anchor}`), ' ',
      section.untested && badge('plain', 'no tests')),
    cited.trouble && h('p.trouble', null, cited.trouble),
    cited.prose && h('div.prose', null, cited.prose.map(drawProse),
      cited.omitted && h('p.quiet', null, `⋯ ${counted(cited.omitted, 'more line')} in ${doc.path}:${cited.line}`)))
}

function citationCard(citation, open) {
  return disclosure('.card.citation', citation, open, [
    h('span.headline', null, citation.where && h('span.construct', null, citation.where), placeOf(citation),
      citation.relation && badge('relation', citation.relation), citation.severity && badge(citation.severity)),
    citation.gloss && h('span.gloss', null, citation.gloss),
  ])
}

/** A section and those inside it, each followed by the code that cites it. */
async function sectionPane(doc, documentIndex, index) {
  const section = doc.sections[index]
  if (!section.total) return h('p.empty', null, `Nothing cites ${index ? `“${section.title}”` : 'this document'}.`)
  const end = doc.sections.findIndex((next, i) => i > index && next.depth <= section.depth)
  const inside = (await chunk(`document-${documentIndex}`)).filter((cited) => cited.index >= index && (end < 0 || cited.index < end))
  const rows = inside.flatMap((cited) => cited.citations.map((citation, i) => ({ citation, opens: i === 0 && cited })))
  const few = 3
  return paged(rows, citationsPerPage, ({ citation, opens }, i) =>
    h('div', null, opens && sectionIntro(doc, opens), citationCard(citation, rows.length <= few || (i === 0 && index > 0))))
}

function outline(doc, current) {
  const link = (section, i) => {
    const row = h(section.total ? 'a.step' : 'a.step.uncited', { href: sectionAddress(doc, section), 'aria-current': i === current && 'true' },
      h(`span.cell.${heat(section)}`), h('span', null, i ? section.title : 'All sections'), section.total > 0 && h('span.count', null, number(section.total)))
    row.style.setProperty('--depth', Math.max(0, section.depth - 1))
    return h('div', null, row)
  }
  return h('details.outline', { open: matchMedia('(min-width: 56rem)').matches },
    h('summary', null, 'Sections'), paged(doc.sections, sectionsPerPage, link, Math.max(sectionsPerPage, current + 1)))
}

async function documentView(doc, documentIndex, anchor) {
  const index = Math.max(0, doc.sections.findIndex((section) => section.anchor === anchor))
  return h('div', null,
    h('p', null, h('a', { href: lastMapAddress }, '← All documents')),
    h('h2', null, doc.name, doc.title && `: ${doc.title}`, ' ', standing(doc)),
    h('p.quiet', null, doc.path !== doc.name && doc.path && [h('span.place', null, doc.path), ' · '], counted(totalOf(doc), 'reference')),
    h('div.columns', null, outline(doc, index), h('section.pane', { 'aria-label': doc.sections[index].title }, await sectionPane(doc, documentIndex, index))))
}

/** The map with the filters that it had when it was left. */
let lastMapAddress = '#map'

async function mapOrDocumentView(parameters) {
  const documents = await chunk('map')
  const index = documents.findIndex((doc) => doc.key === parameters.get('document'))
  return index < 0 ? mapView(documents, parameters) : documentView(documents[index], index, parameters.get('section') ?? '')
}
