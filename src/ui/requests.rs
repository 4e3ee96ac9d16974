//! Does for the editor what takes a window: the clipboard, file dialogs, pictures and closing.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use eframe::egui::{ColorImage, Context, OpenUrl, ViewportCommand};

use super::App;
use super::dialogs::{Dialog, PathDialog};
use crate::editor::{Action, FileAction, Purpose, Request};

/// With no dialog to show, rfd answers as if cancelled, only faster than a person could.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

/// A picture of the plots on its way to a file.
pub struct Picture {
    path: PathBuf,
    /// Frames to wait, so that the dialog that asked for the path is gone.
    wait: u8,
    image: Option<Receiver<ColorImage>>,
}

impl App {
    pub(super) fn serve_requests(&mut self, ctx: &Context) {
        for request in self.editor.take_requests() {
            ctx.request_repaint();
            match request {
                Request::Copy(text) => ctx.copy_text(text),
                Request::PickPath(purpose, suggestion) => self.pick_path(purpose, &suggestion),
                Request::SavePicture(path) => self.picture = Some(Picture { path, wait: 6, image: None }),
                Request::Reveal(path) => ctx.open_url(OpenUrl::new_tab(path.display())),
                Request::Quit => {
                    self.may_close = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        self.develop_picture(ctx);
    }

    fn pick_path(&mut self, purpose: Purpose, suggestion: &Path) {
        let started = Instant::now();
        match self.system_dialogs.then(|| system_dialog(purpose, suggestion)) {
            Some(Some(path)) => self.editor.perform(FileAction::Chosen { purpose, path, asked: true }.into()),
            Some(None) if started.elapsed() > FASTEST_CANCEL => self.editor.perform(Action::Answer(None)),
            _ => self.view.dialog = Some(Dialog::Path(PathDialog::new(purpose, suggestion))),
        }
    }

    fn develop_picture(&mut self, ctx: &Context) {
        let Some(picture) = &mut self.picture else { return };
        ctx.request_repaint();
        if picture.wait > 0 {
            picture.wait -= 1;
            return;
        }
        let (plots, scale) = (self.view.plots_rect.intersect(ctx.viewport_rect()), ctx.pixels_per_point());
        let image = picture.image.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            ctx.request_screenshot(move |window| drop(sender.send(window.region(&plots.shrink(1.0), Some(scale)))));
            receiver
        });
        let Ok(image) = image.try_recv() else { return };
        match png(&image) {
            Ok(bytes) => self.editor.write_output(&picture.path, &bytes),
            Err(error) => self.editor.perform(Action::Tell(Err(format!("The picture was not saved: {error}")))),
        }
        self.picture = None;
    }
}

fn system_dialog(purpose: Purpose, suggestion: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(purpose.title());
    if purpose.endings().is_empty() {
        return dialog.set_directory(suggestion).pick_folder();
    }
    let dialog = dialog.add_filter(purpose.endings().join(", ").to_uppercase(), purpose.endings());
    match (purpose.suffix(), suggestion.parent(), suggestion.file_name()) {
        (Some(_), Some(folder), Some(name)) => {
            dialog.set_directory(folder).set_file_name(name.to_string_lossy()).save_file()
        }
        _ => dialog.set_directory(suggestion).pick_file(),
    }
}

fn png(picture: &ColorImage) -> image::ImageResult<Vec<u8>> {
    let pixels: Vec<u8> = picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let [width, height] = picture.resolution().map(|side| side as u32);
    let mut bytes = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut bytes,
        &pixels,
        width,
        height,
        image::ColorType::Rgb8,
        image::ImageFormat::Png,
    )?;
    Ok(bytes.into_inner())
}
