/** What `src/host/browser` and `src/ui/page.rs` export, as wasm-bindgen wraps it. */
declare const wasm_bindgen: {
    (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
    initSync(options: { module: WebAssembly.Module }): unknown;
    Contents: new (payload?: string) => { isPlaytest(): boolean };
    startEditor(canvas: HTMLCanvasElement, contents: object): Promise<void>;
    fileArrived(): void;
    packWork(id: number): Uint8Array | undefined;
    workProgressed(id: number, fraction: number): void;
    workDelivered(id: number, output: Uint8Array | undefined, isWhole: boolean): void;
    doWork(packed: Uint8Array): Uint8Array | undefined;
};

/** What a worker tells the page. One with neither a fraction nor a part ends the work. */
interface WorkReport {
    fraction?: number;
    part?: Uint8Array;
    whole?: Uint8Array;
}
