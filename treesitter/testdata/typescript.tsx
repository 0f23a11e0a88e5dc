// @ref LLP 1: want(function List)
export function List<T>({ rows }: { rows: T[] }) {
  // @ref LLP 1: want(statement List)
  return <ul>
    {rows.map((row) => (
      // @ref LLP 1: want(statement List)
      <li>it's @ref LLP 1: want(string)</li>
    ))}
  </ul>
  // @ref LLP 1: want(orphan List)
}
