const unpacked = new Map()

/** Returns a value that the command embedded as gzipped JSON. */
function chunk(name) {
  if (!unpacked.has(name)) {
    const text = atob(document.getElementById(`chunk-${name}`).textContent)
    const bytes = new Uint8Array(text.length)
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
    unpacked.set(name, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json())
  }
  return unpacked.get(name)
}
