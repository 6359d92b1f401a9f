import { checkLimit } from '../model/faults.ts';
import { accessError } from './disk.ts';

/** Returns the URL that answered too. A request that a file asked for is not let be redirected elsewhere. */
export async function download(location: string, isNamedByFile: boolean): Promise<{ bytes: Uint8Array; url: string }> {
  try {
    const response = await fetch(location, { redirect: isNamedByFile ? 'error' : 'follow' });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    checkLimit('bytes', Number(response.headers.get('content-length')) || 0);
    let length = 0;
    const counted = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller): void {
        length += chunk.length;
        checkLimit('bytes', length);
        controller.enqueue(chunk);
      },
    });
    const bytes = new Uint8Array(await new Response(response.body?.pipeThrough(counted)).arrayBuffer());
    return { bytes, url: response.url };
  } catch (error) {
    // Node says only "fetch failed", and keeps the reason in `cause`.
    throw accessError('read', (error as Error).cause ?? error);
  }
}
