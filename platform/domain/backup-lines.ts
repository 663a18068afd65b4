/** The lines of a text that arrives in pieces. A last line without its line break is incomplete, and left out. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let begun = '';
  for await (const piece of pieces) {
    const [first = '', ...others] = piece.split('\n');
    begun += first;
    for (const next of others) {
      yield begun.endsWith('\r') ? begun.slice(0, -1) : begun;
      begun = next;
    }
  }
}
