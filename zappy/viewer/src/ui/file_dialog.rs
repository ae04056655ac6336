//! Choosing a file inside the window, which needs no desktop portal and so also works under WSL.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::{theme, widgets};

const WIDTH: f32 = 440.0;
const ROW_HEIGHT: f32 = 20.0;

struct Item {
    path: PathBuf,
    name: String,
    /// `None` for a folder.
    bytes: Option<u64>,
    modified: Option<SystemTime>,
}

impl Item {
    /// `None` for what is hidden, or is neither a file nor a folder.
    fn of(entry: &DirEntry) -> Option<Self> {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let metadata = path.metadata().ok().filter(|it| it.is_dir() || it.is_file())?;
        let (bytes, modified) = (metadata.is_file().then_some(metadata.len()), metadata.modified());
        (!name.starts_with('.')).then_some(Self { path, name, bytes, modified: modified.ok() })
    }

    fn is_recording(&self) -> bool {
        self.bytes.is_some() && self.path.extension().is_some_and(|extension| extension == "zrec")
    }
}

pub enum Choice {
    File(PathBuf),
    Cancel,
}

pub struct FileDialog {
    folder: PathBuf,
    items: io::Result<Vec<Item>>,
}

/// Recordings come first, the newest at the top. Then folders and other files, by name.
fn list(folder: &Path) -> io::Result<Vec<Item>> {
    let mut items: Vec<_> =
        fs::read_dir(folder)?.filter_map(|entry| Item::of(&entry.ok()?)).collect();
    items.sort_by_cached_key(|item| {
        let recorded = item.modified.filter(|_| item.is_recording());
        (std::cmp::Reverse(recorded), item.bytes.is_some(), item.name.to_lowercase())
    });
    Ok(items)
}

impl FileDialog {
    /// Opens on `path` if it is a folder, or else on the nearest folder above it.
    pub fn new(path: &Path) -> Self {
        let path = std::env::current_dir().unwrap_or_default().join(path);
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        let folder: PathBuf = folder.components().collect();
        Self { items: list(&folder), folder }
    }

    pub fn show(&mut self, ui: &Ui) -> Option<Choice> {
        let height = (ui.content_rect().height() - 200.0).clamp(60.0, 340.0);
        let (path, is_cancelled) = widgets::dialog(ui, "files", |ui| {
            ui.set_width(WIDTH);
            ui.heading("Open a recording or a raw capture");
            let place = self.places(ui);
            ui.separator();
            let item = ui.allocate_ui([WIDTH, height].into(), |ui| self.rows(ui, height)).inner;
            ui.separator();
            (place.or(item), ui.button("Cancel").clicked())
        });
        match path {
            Some(folder) if folder.is_dir() => *self = Self::new(&folder),
            Some(file) => return Some(Choice::File(file)),
            None => {}
        }
        is_cancelled.then_some(Choice::Cancel)
    }

    fn places(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut chosen = None;
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            for (name, path) in [("Up", parent), ("Home", std::env::home_dir())] {
                if ui.add_enabled(path.is_some(), Button::new(name)).clicked() {
                    chosen = path;
                }
            }
            ui.add(Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate());
        });
        chosen
    }

    fn rows(&self, ui: &mut Ui, height: f32) -> Option<PathBuf> {
        ui.set_min_height(height);
        let items = match &self.items {
            Ok(items) if !items.is_empty() => items,
            Ok(_) => {
                ui.weak("This folder is empty.");
                return None;
            }
            Err(error) => {
                ui.colored_label(theme::BAD, format!("Cannot read this folder: {error}."));
                return None;
            }
        };
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        scroll.show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
            for item in &items[rows] {
                let (name, size) = match item.bytes {
                    Some(bytes) => (
                        item.name.clone(),
                        format!("{} kB", widgets::grouped(bytes.div_ceil(1000))),
                    ),
                    None => (format!("{}/", item.name), String::new()),
                };
                let colour = if item.is_recording() { theme::ACCENT } else { theme::TEXT };
                let row = Button::selectable(false, RichText::new(name).color(colour))
                    .right_text(RichText::new(size).small().weak())
                    .min_size([ui.available_width(), ROW_HEIGHT].into())
                    .truncate();
                // The second click on a folder would fall on whatever that folder holds.
                let row = ui.add(row);
                if row.clicked() && !row.double_clicked() {
                    chosen = Some(item.path.clone());
                }
            }
        });
        chosen
    }
}
