// The WebAssembly module, which holds every rule. `session/requests.cpp` lists what it answers.

/** A request that the module turned down, in words for the user. */
export class Refusal extends Error {}

export class Engine {
  /** @param {string} base64 The module, compressed with gzip. */
  static async load(base64) {
    const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
    // The C library asks for files and an environment, and there are none.
    /** @type {Record<string, Record<string, () => number>>} */
    const imports = {};
    for (const wanted of WebAssembly.Module.imports(module)) {
      imports[wanted.module] ??= {};
      imports[wanted.module][wanted.name] = () => 0;
    }
    return new Engine((await WebAssembly.instantiate(module, imports)).exports);
  }

  #encoder = new TextEncoder();
  #decoder = new TextDecoder();
  #exports;

  /** @param {any} exports */
  constructor(exports) {
    this.#exports = exports;
    exports._initialize();
  }

  /**
   * @param {string} name
   * @param {(string | number)[]} lines
   * @returns {any}
   */
  ask(name, ...lines) {
    const request = this.#encoder.encode([name, ...lines].join("\n"));
    const place = this.#exports.request(request.length);
    new Uint8Array(this.#exports.memory.buffer).set(request, place);
    const start = this.#exports.answer();
    const memory = new Uint8Array(this.#exports.memory.buffer);
    const answer = JSON.parse(this.#decoder.decode(memory.subarray(start, memory.indexOf(0, start))));
    if ("error" in answer) throw new Refusal(answer.error);
    return answer.value;
  }
}
