const half = total / 2 / count, brace = /[/{]`/.test(text) ? '{' : "`";
if (half) /}/.exec(brace);
const shifted = half++ / 2 << 1 < options.return / 3;

const program = `
function inner() {
  run();

  // @ref LLP 1: want(string)

  run(${render({ open: `{` })}, \${);
}
`;

const {
  first,
  second,
} = load();

function outer(list) {
  prepare();
  // @ref LLP 1: want(orphan outer)

  if (list) run();
  else stop();
  do {
    step();
  }
  while (list.length);
  // @ref LLP 1: want(statement outer)
  finish({
    quiet: true,
  })
  // @ref LLP 1: want(constant outer.last)
  const last = list.pop();
  return last;
  // @ref LLP 1: want(orphan outer)
}

@register({
  tag: 'x',
})
// @ref LLP 1: want(type Widget)
class Widget {}
