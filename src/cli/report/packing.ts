// A page's data as bytes that compress well: the length of some JSON, that JSON, then its typed arrays.

/** Stands for a typed array in the JSON. */
interface Slot {
  packed: 'floats' | 'indices';
  start: number;
  count: number;
}

const HEADER = 4;

/** Indices are stored as steps from the one before, with the sign in the lowest bit, so that most fit one byte. */
function toSteps(indices: Uint32Array): Uint32Array {
  return indices.map((index, i) => {
    const step = index - (i > 0 ? indices[i - 1] : 0);
    return (step << 1) ^ (step >> 31);
  });
}

function fromSteps(steps: Uint32Array): Uint32Array {
  let index = 0;
  return steps.map((step) => {
    index += (step >>> 1) ^ -(step & 1);
    return index;
  });
}

/** Takes JSON data that may hold `Float32Array`s and `Uint32Array`s. */
export function pack(data: object): Uint8Array {
  const arrays: Uint32Array[] = [];
  let total = 0;
  const text = JSON.stringify(data, (_, value) => {
    const isFloats = value instanceof Float32Array;
    if (!isFloats && !(value instanceof Uint32Array)) return value;
    arrays.push(isFloats ? new Uint32Array(value.slice().buffer) : toSteps(value));
    total += value.length;
    return { packed: isFloats ? 'floats' : 'indices', start: total - value.length, count: value.length } satisfies Slot;
  });
  const json = new TextEncoder().encode(text);
  const bytes = new Uint8Array(HEADER + json.length + 4 * total);
  new DataView(bytes.buffer).setUint32(0, json.length);
  bytes.set(json, HEADER);
  // All the lowest bytes come first, then all the second ones and so on, since the high ones are much alike.
  let at = HEADER + json.length;
  for (let shift = 0; shift < 32; shift += 8) {
    for (const words of arrays) for (const word of words) bytes[at++] = word >>> shift;
  }
  return bytes;
}

export function unpack(buffer: ArrayBuffer): unknown {
  const length = new DataView(buffer).getUint32(0);
  const bytes = new Uint8Array(buffer, HEADER + length);
  const words = new Uint32Array(bytes.length / 4);
  for (let shift = 0, at = 0; shift < 32; shift += 8) {
    for (let i = 0; i < words.length; i++) words[i] |= bytes[at++] << shift;
  }
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, HEADER, length)), (_, value: Slot | null) => {
    if (!value?.packed) return value;
    const own = words.slice(value.start, value.start + value.count);
    return value.packed === 'floats' ? new Float32Array(own.buffer) : fromSteps(own);
  });
}
