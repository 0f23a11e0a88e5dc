// One small highlighter serves every language: comments by the language's own delimiters, and what most languages share.

const keywords = new Set(`abstract as async await break case catch class const constexpr continue def default defer do done elif
  else elseif end enum esac export extends extern false fi final finally fn for from fun func function go if impl implements import
  in inline instanceof interface let local loop match mod mut namespace new nil None null nullptr override package private protected pub
  public raise range return self static struct super switch template then this throw trait true True False try type typedef typeof undefined
  unsafe use using val var virtual void when where while with yield`.split(/\s+/))

const literally = (text) => text.replace(/[^\w]/g, '\\$&')

function tokenPattern({ name, line, blocks }) {
  const comments = line.map((opener) => `(?<![$])${literally(opener)}.*`)
  for (let i = 0; i < (blocks?.length ?? 0); i += 2) comments.unshift(`${literally(blocks[i])}[^]*?(?:${literally(blocks[i + 1])}|$)`)
  // In Rust a lone apostrophe starts a lifetime.
  const apostrophes = name === 'Rust' ? /'(?:\\.[^'\n]*|[^'\\\n])'/ : /'(?:\\.|[^'\\\n])*'/
  const strings = [/"""[^]*?(?:"""|$)/, /"(?:\\.|[^"\\\n])*"/, apostrophes, /`(?:\\.|[^`\\])*`/].map((pattern) => pattern.source)
  return new RegExp(`(?<comment>${comments.join('|')})|(?<string>${strings.join('|')})|(?<number>\\b\\d[\\w.]*)|(?<word>[\\w$]+)`, 'g')
}

/** Yields [kind, text] for all of text. */
function* tokens(text, syntax) {
  let from = 0
  for (const match of syntax.line ? text.matchAll(tokenPattern(syntax)) : []) {
    let kind = Object.keys(match.groups).find((group) => match.groups[group])
    if (kind === 'word') {
      const isKeyword = keywords.has(match[0]) && text[match.index - 1] !== '.'
      kind = isKeyword ? 'keyword' : text[match.index + match[0].length] === '(' ? 'call' : null
    }
    if (kind) {
      yield [null, text.slice(from, match.index)]
      yield [kind, match[0]]
      from = match.index + match[0].length
    }
  }
  yield [null, text.slice(from)]
}

function dedent(lines) {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)))
  return lines.map((line) => line.slice(indent))
}

function codeRows({ line, lines, mark, comment = 0, more, syntax }) {
  lines = dedent(lines)
  const rows = lines.map((_, i) => h(line + i >= mark[0] && line + i <= mark[1] ? 'div.row.marked' : 'div.row', { 'data-line': line + i }, h('span')))
  let at = 0
  for (; at < rows.length && line + at <= comment; at++) rows[at].firstChild.append(h('span.comment', null, lines[at]))
  for (const [kind, text] of tokens(lines.slice(at).join('\n'), syntax)) {
    text.split('\n').forEach((piece, i) => {
      if (i > 0) at++
      if (piece) rows[at].firstChild.append(kind ? h(`span.${kind}`, null, piece) : piece)
    })
  }
  return more ? [...rows, h('div.row.quiet', { 'data-line': '⋯' }, counted(more, 'more line'))] : rows
}

/** Returns an element that fills itself with the source at [chunk, index]. */
function sourceAt([name, index]) {
  const code = h('div.code')
  chunk(`source-${name}`).then((excerpts) => excerpts[index].lines && code.append(...codeRows(excerpts[index])))
  return code
}

/** A summary that opens onto an entry's source, which is drawn only then. */
function disclosure(selector, entry, open, summary, below) {
  const details = h(`details${selector}`, { open }, h('summary.step', null, summary))
  const fill = () => details.open && details.children.length === 1 && details.append(h('div', null, sourceAt(entry.source), below))
  details.addEventListener('toggle', fill)
  fill()
  return details
}
