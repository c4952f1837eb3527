// Where the nodes of a tree go, so that the longest text of each has room.

/** The most that a character takes in a value and in a window, in the sizes of tree.css. */
const [VALUE_CHARACTER, WINDOW_CHARACTER] = [11.2, 9];
const [LEFT, TOP, GAP] = [40, 52, 4];
export const NODE_HEIGHT = 32;

/** The size of the picture, and each node's `{ x, y, width, windowWidth }`. */
export function layOut({ shape, minimax, alphaBeta }) {
  const hasBoards = shape[0].cells !== null;
  const longest = (texts) => Math.max(0, ...texts.map((text) => text.length));
  const places = shape.map(({ kind, children, height }, node) => {
    const values = [minimax, alphaBeta].map(({ results }) => results[node]);
    const valueWidth =
      VALUE_CHARACTER * longest(values.map(({ bound, value }) => bound + (value ?? "")));
    const narrowed = children.map((child) => alphaBeta.results[child].parentWindow);
    const windows = kind === "leaf" ? [] : [alphaBeta.results[node].window, ...narrowed];
    const ends = windows.flatMap((window) => (window ? [window.alpha, window.beta] : []));
    const windowWidth = ends.length ? WINDOW_CHARACTER * (longest(ends) + 2) : 0;
    const width = hasBoards
      ? NODE_HEIGHT
      : Math.max(NODE_HEIGHT, valueWidth + (kind === "MIN" ? 12 : 8));
    const room = Math.max(width, valueWidth, windowWidth) + GAP;
    return { y: TOP + height * (hasBoards ? 98 : 86), width, windowWidth, room };
  });

  // Each subtree has a strip of its own. Children come after their parent in `shape`.
  const strips = places.map(({ room }) => room);
  const below = (node) => shape[node].children.reduce((sum, child) => sum + strips[child], 0);
  for (let node = shape.length - 1; node >= 0; node--)
    strips[node] = Math.max(strips[node], below(node));

  function place(node, left) {
    let next = left + (strips[node] - below(node)) / 2;
    const xs = shape[node].children.map((child) =>
      place(child, (next += strips[child]) - strips[child]),
    );
    const middle = xs.length ? (xs[0] + xs.at(-1)) / 2 : left;
    const half = places[node].room / 2;
    return (places[node].x = Math.min(Math.max(middle, left + half), left + strips[node] - half));
  }
  place(0, LEFT);
  return { places, width: LEFT + strips[0] + GAP, height: places.at(-1).y + (hasBoards ? 38 : 20) };
}
