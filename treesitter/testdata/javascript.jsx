// @ref LLP 1: want(function Card)
const Card = ({ title }) => (
  <div
    // @ref LLP 1: want(statement Card)
    title={title}
  >
    {/* @ref LLP 1: want(statement Card) */}
    // @ref LLP 1: want(string)
  </div>
)
