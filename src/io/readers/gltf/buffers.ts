import { CUT_OFF, checkLimit, inFile } from '../../model/faults.ts';
import type { Source } from '../../sources/source.ts';
import type { Field } from '../json.ts';
import type { Container } from './container.ts';

/** Meshopt's densest coding spends two bits on a block of 256 bytes. */
const MESHOPT_BEST_RATIO = 1024;

/** Fetches and unpacks only the bytes that are asked for, so missing textures and fallback buffers never matter. */
export class Buffers {
  private readonly known = new Map<string, Uint8Array>();
  /** The bytes fetched and unpacked so far. */
  total = 0;

  constructor(
    private readonly container: Container,
    private readonly source: Source,
  ) {}

  /** The bytes and the stride (0 when tightly packed) of the buffer view that `index` points to. */
  async view(index: Field): Promise<{ bytes: Uint8Array; stride: number }> {
    const view = index.lookUp(this.container.root.get('bufferViews'));
    const packed = ['EXT', 'KHR']
      .map((prefix) => view.get('extensions').get(`${prefix}_meshopt_compression`))
      .find((extension) => extension.exists);
    const bytes = await (packed ? this.once(view, () => this.unpack(packed)) : this.range(view));
    return { bytes, stride: view.get('byteStride').count(0) };
  }

  private async once(field: Field, load: () => Promise<Uint8Array>): Promise<Uint8Array> {
    let bytes = this.known.get(field.path);
    if (!bytes) {
      bytes = await load();
      this.known.set(field.path, bytes);
      this.total += bytes.length;
      checkLimit('bytes', this.total, field.path);
    }
    return bytes;
  }

  private async range(view: Field): Promise<Uint8Array> {
    const buffer = view.get('buffer').lookUp(this.container.root.get('buffers'));
    const bytes = await this.once(buffer, () => this.load(buffer));
    const start = view.get('byteOffset').count(0);
    const end = start + view.get('byteLength').count();
    if (end > bytes.length) view.fail(`it ends at byte ${end} of a buffer of ${bytes.length}.`);
    return bytes.subarray(start, end);
  }

  private async load(buffer: Field): Promise<Uint8Array> {
    const uri = buffer.get('uri');
    const chunk = buffer.path === 'buffers[0]' && !uri.exists ? this.container.binary : null;
    const bytes = chunk ?? (await this.follow(uri));
    const length = buffer.get('byteLength').count();
    if (bytes.length < length) {
      const file = chunk || uri.text().startsWith('data:') ? 'it' : uri.text();
      buffer.fail(`${file} should hold ${length} bytes, but holds ${bytes.length}. ${CUT_OFF}`);
    }
    return bytes;
  }

  private async follow(uri: Field): Promise<Uint8Array> {
    const text = uri.text();
    if (!/^data:/i.test(text)) return (await inFile(uri.path, () => this.source.open(unescapeURI(text)))).bytes;
    return decodeDataURL(text) ?? uri.fail('the embedded data is not a valid data URL.');
  }

  private async unpack(packed: Field): Promise<Uint8Array> {
    const source = await this.range(packed);
    const count = packed.get('count').count();
    const stride = packed.get('byteStride').count();
    const mode = packed.get('mode').text();
    const filter = packed.get('filter').text('NONE');
    if (!isValidMeshopt(mode, filter, count, stride)) packed.fail('its mode, filter, count and stride do not fit.');
    if (count * stride > MESHOPT_BEST_RATIO * source.length) {
      packed.fail(`${source.length} bytes cannot hold ${count} items.`);
    }
    checkLimit('bytes', this.total + count * stride, packed.path);
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    const bytes = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, source, mode, filter);
    } catch {
      packed.fail('the meshopt data is damaged. Export the file again.');
    }
    return bytes;
  }
}

/** The decoder takes these rules of the extension on trust. */
function isValidMeshopt(mode: string, filter: string, count: number, stride: number): boolean {
  if (mode === 'INDICES' || (mode === 'TRIANGLES' && count % 3 === 0)) {
    return filter === 'NONE' && (stride === 2 || stride === 4);
  }
  if (mode !== 'ATTRIBUTES' || stride % 4 !== 0 || stride === 0 || stride > 256) return false;
  if (filter === 'OCTAHEDRAL' || filter === 'COLOR') return stride <= 8;
  return filter === 'QUATERNION' ? stride === 8 : filter === 'NONE' || filter === 'EXPONENTIAL';
}

/** Exporters don't all escape their paths, so a stray `%` stands for itself. */
function unescapeURI(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** Base64 is usual, but plain percent-encoding is allowed too. */
function decodeDataURL(url: string): Uint8Array | null {
  const comma = url.indexOf(',');
  if (comma < 0) return null;
  let text = url.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  try {
    if (/;base64$/i.test(url.slice(0, comma))) text = atob(text);
  } catch {
    return null;
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
