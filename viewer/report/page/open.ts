import type { Page } from '../../../src/cli/report/data.ts';
import { unpack } from '../../../src/cli/report/packing.ts';
import { el, fill } from '../../shared/dom.ts';

async function readData(): Promise<unknown> {
  const text = atob(document.getElementById('data')?.textContent ?? '');
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return unpack(
    await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
  );
}

/** Unpacks the page's data and shows it, or says why it cannot. */
export async function openPage<Data extends Page>(show: (data: Data) => void): Promise<void> {
  try {
    show((await readData()) as Data);
  } catch (error) {
    const message = 'This report cannot be opened: the file is damaged, or the browser is too old.';
    fill(document.body, [el('p', { className: 'empty', role: 'alert' }, `${message} (${error})`)]);
  }
}
