//! What `web/page.js` does for the program.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(path: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = hasFile)]
    pub fn has_file(path: &str) -> bool;
    #[wasm_bindgen(js_name = filesIn)]
    pub fn files_in(folder: &str) -> Vec<String>;
    pub fn download(name: &str, bytes: &[u8]);
    pub async fn pick(accept: &str) -> JsValue;
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;

    #[wasm_bindgen(js_name = storageName)]
    pub fn storage_name() -> String;
    pub fn recall(key: &str) -> Option<String>;
    pub fn keep(key: &str, text: &str) -> bool;
    pub fn forget(key: &str);
    #[wasm_bindgen(js_name = keysUnder)]
    pub fn keys_under(start: &str) -> Vec<String>;

    #[wasm_bindgen(js_name = queueWork)]
    pub fn queue_work(id: u32, is_slow: bool);
    #[wasm_bindgen(js_name = cancelWork)]
    pub fn cancel_work(id: u32);
    /// In a worker.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(fraction: f32);
    /// In a worker.
    #[wasm_bindgen(js_name = reportPart)]
    pub fn report_part(bytes: &[u8]);

    #[wasm_bindgen(js_name = pageSource)]
    pub fn page_source() -> String;
    /// Where the page is hosted, if it is.
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> Option<String>;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = takeKeyTimes)]
    pub fn take_key_times() -> String;
}
