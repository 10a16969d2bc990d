// The counts as a table, with the one that people mean by "how many" first.
import type { CountsView } from "../api";

/** With their places in the counts. */
const CONVENTIONS = [
  [2, "Really different", "up to mirror"],
  [1, "With mirror images", "up to rotation"],
  [0, "With every turn of the whole", "fixed"],
] as const;

export function Counts({ counts: { assemblies, solutions, levels } }: { counts: CountsView }) {
  return (
    <div class="counts">
      <table>
        <tr>
          <td />
          {solutions && <Heading name="Solutions" meaning="come apart" />}
          <Heading name="Assemblies" meaning="fit" />
        </tr>
        {CONVENTIONS.map(([at, name, term]) => (
          <tr key={at} class={at === 2 ? "usual" : undefined}>
            <th scope="row">
              {name} <small>{term}</small>
            </th>
            {solutions && <td>{solutions[at]}</td>}
            <td>{assemblies[at]}</td>
          </tr>
        ))}
      </table>
      {levels.length > 0 && (
        <table>
          <tr>
            <Heading name="Level" meaning="moves until it first comes apart" />
            <Heading name="Solutions" meaning="up to mirror" />
          </tr>
          {levels.map(([level, count]) => (
            <tr key={level}>
              <th scope="row">{level}</th>
              <td>{count}</td>
            </tr>
          ))}
        </table>
      )}
    </div>
  );
}

function Heading({ name, meaning }: { name: string; meaning: string }) {
  return (
    <th scope="col">
      {name} <small>{meaning}</small>
    </th>
  );
}
