/**
 * Labelled arcs above words that are set in lines: the meaning graph, and dependency trees.
 * An arc between two lines is drawn as a stub, which names the word that it leads to.
 */

import { SIZE, caption, svg, widthOf } from "./elements.js";
import { extent, setWords, stack } from "./layout.js";
import { sketch } from "./renewal.js";

/** @import { Attributes } from "./elements.js" */
/** @import { Cell, Span } from "./layout.js" */
/**
 * @typedef {{ from: number, to: number, label: string, attributes: Attributes }} Arc
 * @typedef {{ form: string, width: number, height: number, inputs: unknown[],
 *   draw: (x: number, top: number) => Element }} Word  `inputs` are all that its look depends on.
 * @typedef {{ cell: Cell, x: number, towards: number }} Foot  Where an arc meets a word.
 * @typedef {Span & { arc: Arc, label: string, line: number, feet: Foot[] }} Piece
 */

const LEVEL = 14;
const CORNER = 5;
const FOOT_GAP = 7;
const LINE_GAP = 5;

/** @param {string} label */
const room = (label) => widthOf(label, SIZE.label) + 16;

/** @param {Cell} cell @param {number} towards @returns {Foot} */
const foot = (cell, towards) => ({ cell, x: cell.x, towards });

/** @param {Arc} arc @param {Cell[]} cells @param {Word[]} words @param {number} lineWidth @returns {Piece[]} */
function pieceOf(arc, cells, words, lineWidth) {
  const [from, to] = [cells[arc.from - 1], cells[arc.to - 1]];
  if (!from || !to) return [];
  const direction = arc.from < arc.to ? 1 : -1;
  if (from.line === to.line && from !== to) {
    const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
    const feet = [foot(from, direction), foot(to, -direction)];
    return [{ arc, label: arc.label, line: from.line, left, right, level: 0, feet }];
  }
  const label = `${arc.label} → ${arc.to} ${words[arc.to - 1]?.form}`;
  const reach = from.x + direction * room(label);
  const towards = 0 < reach && reach < lineWidth ? direction : -direction;
  const left = Math.min(from.x, from.x + towards * room(label));
  return [
    { arc, label, line: from.line, left, right: left + room(label), level: 0, feet: [foot(from, towards)] },
  ];
}

/** Spread the feet on each word, lowest arc outermost, so that they do not cross. @param {Piece[]} pieces @param {Cell[]} cells */
function spread(pieces, cells) {
  const all = pieces.flatMap(({ feet, level }) =>
    feet.map((each) => ({ each, order: each.towards / level })),
  );
  for (const cell of cells) {
    const feet = all.filter(({ each }) => each.cell === cell).sort((a, b) => a.order - b.order);
    const gap = Math.min(FOOT_GAP, cell.width / feet.length);
    feet.forEach(({ each }, index) => (each.x += (index - (feet.length - 1) / 2) * gap));
  }
}

/** @param {Piece} piece */
function drawPiece({ arc, label, left, right, level, feet }) {
  const y = 2 - level * LEVEL;
  const [start, end] = feet;
  const stop = end?.x ?? (start.towards > 0 ? right : left);
  const rise = `M${start.x} 0V${y + CORNER}q0 ${-CORNER} ${start.towards * CORNER} ${-CORNER}`;
  const d =
    rise + (end ? `H${stop + end.towards * CORNER}Q${stop} ${y} ${stop} ${y + CORNER}V0` : `H${stop}`);
  return svg(
    "g",
    arc.attributes,
    svg("path", { d, class: "grip" }),
    svg("path", { d, class: "line" }),
    end && svg("path", { d: `M${end.x} 1l-3 -6h6z`, class: "tip" }),
    caption(label, (start.x + stop) / 2, y - 3, "label"),
  );
}

/** @param {Word[]} words @param {Arc[]} arcs @param {number} lineWidth */
export function drawArcs(words, arcs, lineWidth) {
  const distances = words.map(() => 0);
  for (const { from, to, label } of arcs.filter((arc) => Math.abs(arc.from - arc.to) === 1)) {
    const index = Math.max(from, to) - 1;
    distances[index] = Math.max(distances[index] ?? 0, room(label));
  }
  const cells = setWords(
    words.map(({ width }) => width),
    distances,
    lineWidth,
  );
  const pieces = arcs.flatMap((arc) => pieceOf(arc, cells, words, lineWidth));
  const lines = [...new Set(cells.map(({ line }) => line))].map((line) =>
    pieces.filter((each) => each.line === line),
  );
  lines.forEach(stack);
  spread(pieces, cells);

  let height = 0;
  const shapes = lines.flatMap((above, line) => {
    const base = height + LINE_GAP + Math.max(0, ...above.map(({ level }) => level * LEVEL + SIZE.label - 2));
    const own = words.flatMap((word, index) =>
      cells[index]?.line === line ? [{ word, x: cells[index].x }] : [],
    );
    height = base + Math.max(...own.map(({ word }) => word.height));
    const highestFirst = above.sort((a, b) => b.level - a.level);
    return [
      ...highestFirst.map((piece) => sketch([piece], () => drawPiece(piece), `translate(0 ${base})`)),
      ...own.map(({ word, x }) => sketch(word.inputs, () => word.draw(0, 0), `translate(${x} ${base + 1})`)),
    ];
  });
  return {
    shapes,
    width: Math.max(extent(cells), ...pieces.map(({ right }) => right)),
    height: height + LINE_GAP,
  };
}
