const citationsPerPage = 100
const sectionsPerPage = 300
const subsectionsListed = 40

function drawProse({ tag, text, number, children = [] }) {
  const content = [text, children.map(drawProse)]
  return tag ? h(tag, { value: number }, content) : content
}

/** Returns the index of the first section that is not inside the one at index. */
function endOf(doc, index) {
  const end = doc.sections.findIndex((next, i) => i > index && next.depth <= doc.sections[index].depth)
  return end < 0 ? doc.sections.length : end
}

/** Stands in for the text of a section that has none of its own. */
function subsections(doc, index) {
  const section = doc.sections[index]
  if (section.unknown || !doc.path) return null
  const inside = doc.sections.slice(index + 1, endOf(doc, index)).filter((inner) => inner.depth === section.depth + 1 && !inner.unknown)
  if (!inside.length) return index > 0 && h('p.quiet', null, 'This section has no text.')
  return [
    h('p.quiet', null, 'Its text is in these sections:'),
    h('ul.subsections', null, inside.slice(0, subsectionsListed).map((inner) => h('li', null, h('a', { href: sectionAddress(doc, inner) }, inner.title))),
      inside.length > subsectionsListed && h('li.quiet', null, `and ${number(inside.length - subsectionsListed)} more`)),
  ]
}

function sectionIntro(doc, index, { trouble, prose, omitted, rest }) {
  const section = doc.sections[index]
  const more = omitted && h('p.quiet', null, `⋯ ${counted(omitted, 'more line')} in ${doc.path}:${rest}`)
  return h('div.intro', null,
    h('h3', null, section.title, ' ', section.depth > 0 && !section.unknown && h('span.anchor', null, `#${section.anchor}`), ' ',
      section.untested && badge('plain', 'no tests')),
    trouble && h('p.trouble', null, trouble),
    prose || more ? h('div.prose', null, prose?.map(drawProse), more) : subsections(doc, index))
}

function citationCard(citation, open) {
  return disclosure('.card.citation', citation, open, [
    h('span.headline', null, citation.where && h('span.construct', null, citation.where), placeOf(citation),
      citation.relation && badge('relation', citation.relation), citation.severity && badge(citation.severity)),
    citation.gloss && h('span.gloss', null, citation.gloss),
  ])
}

/** A section and the cited ones inside it, each followed by the code that cites it. */
async function sectionPane(doc, documentIndex, index) {
  const texts = await chunk(`document-${documentIndex}`)
  const section = doc.sections[index]
  const rows = texts.slice(index, endOf(doc, index))
    .flatMap(({ citations = [] }, offset) => citations.map((citation, i) => ({ citation, at: index + offset, opens: i === 0 })))
  const few = 3
  const drawRow = ({ citation, at, opens }, i) =>
    h('div', null, opens && sectionIntro(doc, at, texts[at]), citationCard(citation, rows.length <= few || (i === 0 && index > 0)))
  return [
    !texts[index].citations && (index > 0 || !rows.length) && sectionIntro(doc, index, texts[index]),
    rows.length ? paged(rows, citationsPerPage, drawRow) : h('p.empty', null, `Nothing cites ${index ? `“${section.title}”` : 'this document'}.`),
  ]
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

const clashNotice = (doc) => h('div.card.broken.notice', null,
  `${doc.name} is also claimed by `, doc.rivals.map((key, i) => [i > 0 && ', ', h('a', { href: address('map', { document: key }) }, key)]),
  '. These are the references that may mean this one.')

async function documentView(doc, documentIndex, anchor) {
  const own = doc.sections.findIndex((section) => section.anchor === anchor)
  const found = own >= 0 ? own : doc.sections.findIndex((section) => section.aliases?.includes(anchor))
  const index = Math.max(0, found)
  return h('div', null,
    found < 0 && notice(`${doc.name} has no section “${anchor}”, so all of it is shown.`),
    h('p', null, h('a', { href: lastMapAddress }, '← All documents')),
    h('h2', null, doc.name, doc.title && `: ${doc.title}`, ' ', standing(doc)),
    h('p.quiet', null, doc.path !== doc.name && doc.path && [h('span.place', null, doc.path), ' · '], counted(totalOf(doc), 'reference')),
    doc.rivals && clashNotice(doc),
    h('div.columns', null, outline(doc, index), h('section.pane', { 'aria-label': doc.sections[index].title }, await sectionPane(doc, documentIndex, index))))
}

/** The map with the filters that it had when it was left. */
let lastMapAddress = '#map'

async function mapOrDocumentView(parameters) {
  const documents = await chunk('map')
  const key = parameters.get('document')
  const index = documents.findIndex((doc) => doc.key === key)
  if (index >= 0) return documentView(documents[index], index, parameters.get('section') ?? '')
  if (key === null) return mapView(documents, parameters)
  return h('div', null, notice(`This report has no document “${key}”, so all are listed.`), mapView(documents, new URLSearchParams()))
}
