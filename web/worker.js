// A worker. Its first message is the compiled program, and each later one a piece of work.

/** @param {WorkReport} news */
const report = (news) => postMessage(news);

Object.assign(globalThis, {
    host: {
        /** @param {number} fraction */
        reportProgress: (fraction) => report({ fraction }),
        /** @param {Uint8Array} part A view of the program's memory, all of which would be sent with it. */
        reportPart: (part) => report({ part: part.slice() }),
    },
});

onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array>} */ { data }) => {
    if (data instanceof Uint8Array) report({ whole: wasm_bindgen.doWork(data) });
    else wasm_bindgen.initSync({ module: data });
};
