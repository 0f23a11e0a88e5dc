// The map is searched by words, or by a target as a reference would spell it.

const anchorsOf = (section) => [section.anchor, ...(section.aliases ?? [])]
const documentText = (doc) => [doc.name, doc.path, doc.title, ...doc.sections.slice(1).flatMap((section) => [section.title, ...anchorsOf(section)])].join(' ')

/** Reads "LLP 42", "llp-0042" or "42" as a series and a number without its zeros. */
function numberIn(text) {
  const [, series = '', digits] = /^\s*([a-z]+)?[\s-]*(\d+(?:\.\d+)*)\s*$/.exec(text.toLowerCase()) ?? []
  return digits && { series, number: digits.replace(/(?<!\d)0+(?=\d)/g, '') }
}

/** Returns the documents that a query finds: first those that it names by number, then the rest. Each has the sections that were asked for. */
function searchDocuments(documents, query) {
  const [words, ...rest] = query.split('#')
  const anchor = rest.join('#').trim().toLowerCase()
  const wanted = numberIn(words)
  const isNamed = (doc) => {
    const own = wanted && numberIn(doc.name)
    return own && own.number === wanted.number && (!wanted.series || own.series === wanted.series)
  }
  const named = documents.filter(isNamed)
  const others = named.length && anchor ? [] : documents.filter((doc) => !isNamed(doc)).filter(holdsWords(words, documentText))
  const hasAnchor = (section) => anchorsOf(section).some((name) => name.toLowerCase().includes(anchor))
  const isAnchor = (section) => anchorsOf(section).some((name) => name.toLowerCase() === anchor)
  const sectionsOf = (doc) => (anchor ? doc.sections.filter(hasAnchor).sort((a, b) => isAnchor(b) - isAnchor(a)) : [])
  return [...named, ...others].map((doc) => ({ doc, sections: sectionsOf(doc) })).filter(({ doc, sections }) => !anchor || sections.length || isNamed(doc))
}
