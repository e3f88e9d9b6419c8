// The browser unpacks gzip, so that the first graph needs no code for that.

/** The file after gunzip. If it is no gzip, is damaged or would be longer than `limit`, it stays as it is. */
export async function unpacked(file: File, limit: number): Promise<File> {
  let length = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => ((length += chunk.length) > limit ? next.error() : next.enqueue(chunk)),
  });
  const stream = file.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited);
  return new Response(stream).blob().then(
    (blob) => new File([blob], file.name),
    () => file,
  );
}
