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
 * @property {string} [meaning]  What a frames file says of its sense or role.
 * @property {number} [confidence]  Of a suggestion that nobody has confirmed.
 * @typedef {{ index: number, name: string, arc: string }} Place  `index` counts in the item's anchors.
 *
 * @typedef {{ item: Item, key: string, name: string, note: string, typed?: boolean }} Option
 *   An entry of a menu. With `typed`, the item's label is yet to be typed.
 *
 * @typedef {{ typed: string, text: string, note: string }} Completion  `text` would replace `typed`.
 *
 * @typedef {object} Task  What differs between MLFs and roles.
 * @property {string} noun
 * @property {boolean} allowsUnsaid
 * @property {boolean} [allowsCopies]
 * @property {(line: string, items: Item[]) => Completion[]} [complete]
 * @property {(content: any[]) => Item[]} decode
 * @property {(claims: any[], items: Item[]) => Item[]} adopt  Another person's claims, as they would stand among the items.
 * @property {(items: Item[]) => unknown[]} encode
 * @property {(items: Item[], old: Item | null, fresh: Item | null) => Item[]} replace
 * @property {(one: Item, other: Item) => boolean} rivals  Whether taking one suggestion ousts the other item.
 * @property {(item: Item, items?: Item[]) => Reading} read  The meaning needs the items around it.
 * @property {(items: Item[]) => Item[]} seeds  What the other task suggests, and the items lack.
 * @property {(item: Item, items: Item[]) => string} problem
 * @property {(item: Item) => number[]} missing  The places to ask for when the item is made.
 * @property {(items: Item[], token: number, target?: number) => Option[]} additions
 * @property {(item: Item, items: Item[]) => Option[]} alternatives
 *
 * @typedef {{ name: string, host: string, arguments: string[], layout: string, reified: boolean,
 *   joins: boolean, several: boolean } & Named} FactType
 * @typedef {{ name: string, first_name: string, former_names: string[], description: string }} Named
 * @typedef {{ fact_types: FactType[], roles: Named[] }} Scheme
 * @typedef {{ type: string, identifiers: (string | null)[] }} Fact
 * @typedef {{ predicate: number, sense: string, arguments: { token: number, role: string }[] }} Frame
 * @typedef {{ lemma: string, sense: string, meaning: string, roles: Record<string, string> }} Roleset
 *
 * @typedef {{ form: string, lemma: string, tag: string, upos: string, morph: string }} Token
 * @typedef {{ id: number, parent: number, edge: string, category: string }} TreeNode
 * @typedef {{ nodes: TreeNode[], secondary: { parent: number, child: number, label: string }[] }} Tree
 * @typedef {{ id: number, text: string }} Adjacent
 * @typedef {{ id: number, number: number, name: string, tokens: Token[], tree: Tree,
 *   before: Adjacent | null, after: Adjacent | null }} Sentence
 *
 * @typedef {{ key: string, content: any[], version: number, written_at: string }} Draft
 * @typedef {{ user: string, kind: string, title: string, note: string, created_at: string }} Flag
 * @typedef {{ id: number, content: any[], covers?: string[] | null, annotator: string | null,
 *   created_at: string, suggested_by: string | null }} Revision
 * @typedef {Revision & { origin: "imported" | "accepted" | "corrected" | "agreed" | "adjudicated",
 *   made_by: Omit<Revision, "content">[] }} Gold
 * @typedef {{ state: "open" | "disputed" | "agreed" | "decided", size: number, assisted: boolean }} Round
 * @typedef {{ name: string, annotates: boolean, curates: boolean }} Person
 *
 * @typedef {{ version: number, annotators: string[], page: string, next: number | null, agreed: any[],
 *   differences: { alternatives: { annotators: string[], claims: any[] }[] }[] }} Dispute
 *
 * @typedef {{ version: number, gold: Gold, drafts: Draft[] }} Saved  All that a save changes outside a round.
 *
 * @typedef {object} Review
 * @property {Draft[]} drafts
 * @property {Flag[]} flags
 * @property {number} thread_count
 * @property {"mlf" | "roles"} task
 * @property {{ mlf: string, roles: string }} pages
 * @property {{ id: number, name: string, sentence_count: number }} corpus
 * @property {Sentence} sentence
 * @property {number} version
 * @property {any[]} start
 * @property {Gold | null} gold
 * @property {Revision | null} entry
 * @property {Round | null} round
 * @property {string} dispute_page
 * @property {{ content: any[], suggestion_set: number, source: string,
 *   confidence?: { predicate?: number, token?: number, type?: string, tokens?: number[],
 *     probability: number }[] } | null} suggestion
 * @property {Frame[]} [frames]
 * @property {Fact[]} [seeds]
 * @property {Roleset[]} [rolesets]
 *
 * @typedef {{ weight: number, conditions: string }} Weighted
 * @typedef {Weighted & { kind: string, name: string, nodes: Record<string, number>, held: Weighted[], total: number }} Reason
 * @typedef {{ fact: Fact, rule: string, page: string, nodes: Record<string, number>, score: number, reasons: Reason[] }} Derivation
 * @typedef {{ token: number, parent: number | null, lemma: string, tag: string, relation: string,
 *   role: string, predicate: boolean }} SubtreeNode
 * @typedef {{ node: number | null, partner: number | null, cost: number }} Edit  Both are tokens.
 * @typedef {{ role: string, weight: number, distance: number, predicate: number, token: number,
 *   subtree: SubtreeNode[], edits: Edit[], sentence: { name: string, page: string, forms: string[] } | null }} Vote
 * @typedef {{ role: string, confidence: number, subtree: SubtreeNode[], votes: Vote[], vote_count: number,
 *   taken: string[], tally: { role: string, weight: number, neighbours: number }[] }} Explanation
 */

export {};
