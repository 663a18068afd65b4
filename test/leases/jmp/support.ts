import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/cleanup.ts';

/** `wait` is a shell command that ends once `open` has been called, or the test's folders are gone. */
export function gate() {
  const folder = scratchFolder();
  const file = join(folder, 'open');
  return {
    wait: `while [ -d '${folder}' ] && [ ! -e '${file}' ]; do sleep 0.1; done`,
    open: () => writeFileSync(file, ''),
  };
}

export async function tunnelsOf(hub) {
  const page = await (await fetch(`${hub.url}/metrics`)).text();
  return Number(/^allot_tunnels\{state="open"\} (\d+)/m.exec(page)[1]);
}
