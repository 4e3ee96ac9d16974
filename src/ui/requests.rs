//! Does for the editor what takes a window: the clipboard, file dialogs, pictures and closing.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{ColorImage, Context, OpenUrl, ViewportCommand};

use super::App;
use super::view::{Dialog, PathDialog};
use super::widgets::Field;
use crate::editor::{Action, FileAction, Purpose, Request};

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
                Request::PickPath(purpose, suggestion) => self.pick_path(ctx, purpose, &suggestion),
                Request::SavePicture(path) => self.picture = Some(Picture { path, wait: 6, image: None }),
                Request::Reveal(path) => ctx.open_url(OpenUrl::new_tab(path.display())),
                Request::Quit => {
                    self.may_close = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        self.develop_picture(ctx);
        // A field that was left by Escape, or has gone from the screen, tells nobody.
        if self.editor.document.has_draft() && !Field::has_draft(ctx) {
            self.editor.perform(FileAction::Draft(None).into());
        }
    }

    fn pick_path(&mut self, ctx: &Context, purpose: Purpose, suggestion: &Path) {
        self.view.dialog = Some(Dialog::Path(match self.system_dialogs {
            true => PathDialog::system(ctx, purpose, suggestion),
            false => PathDialog::typed(purpose, suggestion),
        }));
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
            Err(_) => self.editor.perform(Action::Tell(Err("No picture was saved: the plots are out of view".into()))),
        }
        self.picture = None;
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
