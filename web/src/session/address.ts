// A text as the fragment of an address. Addresses are kept for years, so a new form takes a new prefix.

const PREFIX = "#1.";
const MAX_BYTES = 1 << 26;

async function through(bytes: BlobPart, coder: GenericTransformStream) {
  let len = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((len += chunk.length) > MAX_BYTES) throw new Error(`it is past the limit of ${MAX_BYTES} bytes`);
      next.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(coder).pipeThrough(limit)).arrayBuffer();
}

export async function encode(text: string): Promise<string> {
  const bytes = new Uint8Array(await through(text, new CompressionStream("deflate")));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function decode(fragment: string): Promise<string> {
  if (!fragment.startsWith(PREFIX))
    throw new Error("this address is of another program, or of a later editor");
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (symbol) => symbol.charCodeAt(0));
    return new TextDecoder().decode(await through(bytes, new DecompressionStream("deflate")));
  } catch (cause) {
    throw new Error("this address is cut short, damaged or too large, so its puzzle cannot be read", {
      cause,
    });
  }
}

/** That of an editor's address, on any host. */
export const fragmentOf = (link: string) => /^https?:\/\/[^\s#]*(#1\.[\w-]+)$/.exec(link.trim())?.[1];
