/**
 * The shapes that the page works with. Those of the server are described by `/api/schema/`.
 *
 * Facts and frames are edited as one thing, an item: a label and the tokens that it is anchored to.
 *
 *     evt(abspielen,e-4,[_,i-3])   { label: "evt", anchors: [e-4, null, i-3] }
 *     the predicate play.01        { label: "play.01", anchors: [4] }
 *     its ARG1                     { label: "ARG1", anchors: [4, 3] }
 *
 * @typedef {{ token: number, sort: string, copy: number }} Anchor  The sort is empty until it is known.
 * @typedef {{ label: string, anchors: [Anchor, ...(Anchor | null)[]] }} Item
 *
 * @typedef {object} Reading  How an item is shown.
 * @property {string} tag  Its type, its role or its sense.
 * @property {boolean} hosted  Whether it belongs to its first token, rather than relating several.
 * @property {boolean} nested  Whether it is listed under the item before it.
 * @property {Place[]} places  The arguments that it has or could have.
 * @property {string} notation
 * @typedef {{ index: number, name: string, arc: string }} Place  `index` counts in the item's anchors.
 *
 * @typedef {{ item: Item, key: string, name: string, note: string }} Option  An entry of a menu.
 *
 * @typedef {object} Task  What differs between MLFs and roles.
 * @property {string} noun
 * @property {boolean} allowsUnsaid
 * @property {(content: any[]) => Item[]} decode
 * @property {(items: Item[]) => unknown[]} encode
 * @property {(items: Item[], old: Item | null, fresh: Item | null) => Item[]} replace
 * @property {(one: Item, other: Item) => boolean} rivals  Whether taking one suggestion ousts the other item.
 * @property {(item: Item) => Reading} read
 * @property {(item: Item, items: Item[]) => string} problem
 * @property {(item: Item) => number[]} missing  The places to ask for when the item is made.
 * @property {(items: Item[], token: number, target?: number) => Option[]} additions
 * @property {(item: Item) => Option[] | null} alternatives  Null where the label is free text.
 *
 * @typedef {{ name: string, host: string, arguments: string[], layout: string, reified: boolean,
 *   joins: boolean, several: boolean, description: string }} FactType
 * @typedef {{ fact_types: FactType[], roles: string[] }} Scheme
 * @typedef {{ type: string, identifiers: (string | null)[] }} Fact
 * @typedef {{ predicate: number, sense: string, arguments: { token: number, role: string }[] }} Frame
 *
 * @typedef {{ form: string, lemma: string, tag: string, upos: string, morph: string }} Token
 * @typedef {{ id: number, parent: number, edge: string, category: string }} TreeNode
 * @typedef {{ nodes: TreeNode[], secondary: { parent: number, child: number, label: string }[] }} Tree
 * @typedef {{ id: number, text: string }} Adjacent
 * @typedef {{ id: number, number: number, name: string, tokens: Token[], tree: Tree,
 *   before: Adjacent | null, after: Adjacent | null }} Sentence
 *
 * @typedef {object} Review
 * @property {"mlf" | "roles"} task
 * @property {{ mlf: string, roles: string }} pages
 * @property {{ id: number, name: string, sentence_count: number }} corpus
 * @property {Sentence} sentence
 * @property {number} version
 * @property {any[]} start
 * @property {{ content: any[], annotator: string | null, created_at: string } | null} gold
 * @property {{ content: any[], suggestion_set: number, source: string } | null} suggestion
 * @property {Frame[]} [frames]
 */

export {};
