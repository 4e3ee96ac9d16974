// Hands the program's work to workers.

/** @typedef {{ id: number, isSlow: boolean }} Order */
/** @typedef {{ worker: Worker, order?: Order }} Hand */

/**
 * @param {WebAssembly.Module} program
 * @param {string} source What each worker runs.
 */
function workerHost(program, source) {
    // Nothing can interrupt a worker, so cancelled work that does not end within this time ends with its worker.
    const GRACE_MS = 150;
    const most = Math.min(Math.max(navigator.hardwareConcurrency || 2, 2), 8);
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    /** @type {Set<Hand>} */
    const hands = new Set();
    /** @type {Order[]} */
    let queue = [];

    /** @returns {Hand} */
    function hire() {
        /** @type {Hand} */
        const hand = { worker: new Worker(address) };
        hand.worker.onmessage = (/** @type {MessageEvent<WorkReport>} */ { data: { fraction, part, whole } }) => {
            if (!hand.order) return;
            if (fraction !== undefined) return wasm_bindgen.workProgressed(hand.order.id, fraction);
            wasm_bindgen.workDelivered(hand.order.id, part ?? whole, !part);
            if (part) return;
            hand.order = undefined;
            dispatch();
        };
        hand.worker.onerror = () => dismiss(hand);
        hand.worker.postMessage(program);
        hands.add(hand);
        return hand;
    }

    /** @param {Hand} hand */
    function dismiss(hand) {
        hand.worker.terminate();
        if (hand.order) wasm_bindgen.workDelivered(hand.order.id, undefined, true);
        hand.order = undefined;
        hands.delete(hand);
        dispatch();
    }

    function dispatch() {
        for (;;) {
            const busy = [...hands].filter((hand) => hand.order);
            document.body.ariaBusy = String(busy.length + queue.length > 0);
            // One worker is kept for quick work.
            const maySlow = busy.filter((hand) => hand.order?.isSlow).length < most - 1;
            const order = queue.find((it) => !it.isSlow) ?? (maySlow ? queue[0] : undefined);
            if (!order || busy.length >= most) return;
            queue = queue.filter((it) => it !== order);
            const packed = wasm_bindgen.packWork(order.id);
            if (!packed) {
                wasm_bindgen.workDelivered(order.id, undefined, true);
                continue;
            }
            const hand = [...hands].find((it) => !it.order) ?? hire();
            hand.order = order;
            hand.worker.postMessage(packed, [packed.buffer]);
        }
    }

    return {
        /** @type {(id: number, isSlow: boolean) => void} */
        queueWork(id, isSlow) {
            queue.push({ id, isSlow });
            // The program is in the middle of a frame.
            queueMicrotask(dispatch);
        },
        /** @param {number} id */
        cancelWork(id) {
            queue = queue.filter((order) => order.id !== id);
            const hand = [...hands].find((it) => it.order?.id === id);
            if (hand) setTimeout(() => hand.order?.id === id && dismiss(hand), GRACE_MS);
        },
    };
}
