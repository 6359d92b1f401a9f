import { dataUriToBuffer } from 'data-uri-to-buffer';
import { CUT_OFF, checkLimit, inFile, refuseWebAssembly } from '../../model/faults.ts';
import type { Source } from '../../sources/source.ts';
import type { Field } from '../json.ts';
import { unescapeURI } from '../text.ts';
import type { Container } from './container.ts';

const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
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
    const packed = MESHOPT.map((name) => view.extension(name)).find(({ exists }) => exists);
    const bytes = await (packed ? this.once(view, () => this.unpack(packed)) : this.range(view));
    return { bytes, stride: view.get('byteStride').count(0) };
  }

  private async once(field: Field, load: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const known = this.known.get(field.path);
    if (known) return known;
    const bytes = await load();
    this.known.set(field.path, bytes);
    this.total += bytes.length;
    checkLimit('bytes', this.total, field.path);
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
    try {
      return new Uint8Array(dataUriToBuffer(text).buffer);
    } catch {
      return uri.fail('the embedded data is not a valid data URL.');
    }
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
    await (MeshoptDecoder.ready ?? Promise.reject()).catch((cause) => refuseWebAssembly('meshopt', cause));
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
