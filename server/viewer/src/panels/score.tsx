// The score, with its parts.

import type { JSX } from "preact";
import { countOf, scoreParts } from "../world/metrics";
import { counted, titled } from "../world/words";
import type { Figures } from "./pyramid";

export function ScoreTable({ lore, metrics }: Figures): JSX.Element {
  return (
    <table aria-label="Score">
      <tbody>
        {scoreParts(lore, metrics).map(([part, points]) => (
          <tr key={part}>
            <th scope="row">{titled(part)}</th>
            <td>{counted(points)}</td>
          </tr>
        ))}
        <tr class="total">
          <th scope="row">Score</th>
          <td>{counted(countOf(metrics, "counter.score"))}</td>
        </tr>
      </tbody>
    </table>
  );
}
