//! The editor in a browser. `web/page.js` starts it.

use eframe::web_sys::HtmlCanvasElement;
use wasm_bindgen::prelude::*;

use super::{App, view};
use crate::host;
use crate::share::Shared;

/// What a page or a link holds, once it has been read.
#[wasm_bindgen]
pub struct Contents(Option<Shared>);

#[wasm_bindgen]
impl Contents {
    /// Throws the reason, as text.
    #[wasm_bindgen(constructor)]
    pub fn new(payload: Option<String>) -> Result<Self, String> {
        payload.as_deref().map(Shared::read).transpose().map(Self).map_err(|error| error.to_string())
    }

    #[wasm_bindgen(js_name = isPlaytest)]
    pub fn is_playtest(&self) -> bool {
        self.0.as_ref().is_some_and(|shared| shared.is_playtest)
    }
}

/// Fails without WebGL.
#[wasm_bindgen(js_name = startEditor)]
pub async fn start_editor(canvas: HtmlCanvasElement, contents: Contents) -> Result<(), JsValue> {
    let start: eframe::AppCreator = Box::new(move |creation| {
        view::PathDialog::attach_to(creation);
        let mut app = App::new(&creation.egui_ctx, host::data_dir());
        app.system_dialogs = true;
        match contents.0 {
            Some(shared) if shared.is_playtest => app.editor.open_kit(shared),
            Some(shared) => app.editor.open_shared(shared),
            None => {}
        }
        Ok(Box::new(app))
    });
    eframe::WebRunner::new().start(canvas, Default::default(), start).await
}
