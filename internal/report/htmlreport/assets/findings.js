const findingsPerPage = 40

const searchedText = (found) => `${found.file}:${found.line} ${found.where} ${found.target ?? ''} ${found.message} ${found.rule}`
/** Capitalises the first word, unless it is a path or the like. */
const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (initial) => initial.toUpperCase())
const isOrphan = (found) => ['orphaned', 'displaced', 'rebound'].includes(found.rule)

const targetLink = (found) =>
  found.document && h('a', { href: address('map', { document: found.document, section: found.section }) }, `${found.target} →`)

/** A choice among the values that a field of the findings takes, each with its count. */
function facet(findings, field, label) {
  // A tile may ask for any severity.
  const counts = new Map(field === 'severity' ? [['broken', 0], ['warning', 0], ['hint', 0]] : [])
  for (const found of findings) counts.set(found[field], (counts.get(found[field]) ?? 0) + 1)
  return selectField(field, label, [['', 'All'], ...[...counts].map(([value, count]) => [value, `${value} (${number(count)})`])])
}

function advice(found, rules) {
  const facts = [
    found.detail && sentence(found.detail),
    found.former && found.former !== found.intended?.name && `It was on ${found.former}`,
    found.intended && `${found.rule === 'displaced' ? 'Meant' : 'Probably meant'} for ${found.intended.name}, on line ${found.intended.line}`,
  ]
  const repair = rules.find((rule) => rule.id === found.rule).help
  return h('div.advice', null, h('p', null, facts.filter(Boolean).map((fact) => `${fact}. `), repair), targetLink(found))
}

function findingCard(found, rules) {
  const summary = [
    h('span.headline', null, badge(found.severity), h('span.message', null, sentence(found.message))),
    h('span.byline', null, placeOf(found), h('span.construct', null, found.where), h('span.rule', null, found.rule)),
  ]
  return disclosure(`.card.finding.${found.severity}`, found, true, summary, advice(found, rules))
}

const matching = (shown, all, noun) => (shown.length === all.length ? counted(all.length, noun) : `${number(shown.length)} of ${counted(all.length, noun)}`)
const nothingMatches = () => h('p.empty', null, 'Nothing matches these filters.')

async function findingsView(parameters) {
  const { findings, rules, unreadable, skipped } = await chunk('findings')
  const facets = { severity: 'Severity', rule: 'Rule', language: 'Language' }
  const fields = [searchField('Path, construct or message'), Object.entries(facets).map(([field, label]) => facet(findings, field, label))]
  const draw = (values) => {
    const chosen = Object.keys(facets).filter((field) => values[field])
    const shown = findings.filter((found) => chosen.every((field) => found[field] === values[field])).filter(holdsWords(values.text, searchedText))
    return [matching(shown, findings, 'finding'), shown.length ? paged(shown, findingsPerPage, (found) => findingCard(found, rules)) : nothingMatches()]
  }
  return h('div', null,
    unreadable && h('div.card.broken.notice', null, h('strong', null, 'Not checked:'), unreadable.map((failure) => h('p', null, failure))),
    findings.length ? filtered('findings', parameters, fields, draw) : h('p.empty', null, 'No findings to show. ', h('a', { href: '#map' }, 'See what the code cites.')),
    skipped && h('p.quiet.footnote', null, `Skipped folders: ${skipped.join(', ')}`))
}

/** Returns the orphans of each file together, and in it those of each construct. */
function byConstruct(orphans) {
  const groups = new Map()
  for (const orphan of orphans.toSorted((a, b) => (a.file < b.file ? -1 : a.file > b.file ? 1 : a.line - b.line))) {
    const key = `${orphan.file}\n${orphan.where}`
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key).push(orphan)
  }
  return [...groups.values()].flat()
}

async function orphansView(parameters) {
  const { findings, rules } = await chunk('findings')
  const orphans = byConstruct(findings.filter(isOrphan))
  if (!orphans.length) return h('p.empty', null, 'No orphans were reported.')
  const draw = ({ text }) => {
    const shown = orphans.filter(holdsWords(text, searchedText))
    const drawOrphan = (orphan, i) => {
      const newFile = shown[i - 1]?.file !== orphan.file
      const summary = [
        h('span.message', null, sentence(orphan.message)),
        h('span.byline', null, placeOf(orphan), h('span', null, orphan.target)),
      ]
      return h('div', null,
        newFile && h('h2.file', null, orphan.file),
        (newFile || shown[i - 1].where !== orphan.where) && h('h3.scope', null, orphan.where || 'at the top level'),
        disclosure(`.card.finding.${orphan.severity}`, orphan, true, summary, advice(orphan, rules)))
    }
    return [matching(shown, orphans, 'orphan'), shown.length ? paged(shown, findingsPerPage, drawOrphan) : nothingMatches()]
  }
  return filtered('orphans', parameters, searchField('Path, construct or target'), draw)
}
