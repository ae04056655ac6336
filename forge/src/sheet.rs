//! Contact sheets: a group's pictures side by side with their names, read back from their files.
//! Sounds and music are shown as spectrograms.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use font8x8::legacy::BASIC_LEGACY;

use crate::image::GLOW;
use crate::{Image, Recipe, spectrogram};

const WIDTH: usize = 1600;
/// A sheet longer than this goes on to a new page.
const PAGE_HEIGHT: usize = 1600;
const GAP: usize = 6;
const LABEL_HEIGHT: usize = 12;
const BACKGROUND: [u8; 3] = [72, 70, 78];

/// Writes `target/sheets/GROUP-PAGE.png` and returns the paths.
pub fn draw_all(repository: &Path, recipes: &[Recipe]) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for group in recipes.chunk_by(|a, b| a.group() == b.group()) {
        let mut pictures = Vec::new();
        for recipe in group {
            let root = repository.join(recipe.root);
            for path in files_to_show(&root.join(&recipe.name))? {
                let image = picture_of(&path);
                let name = path.strip_prefix(&root)?;
                let label = name.strip_prefix(recipe.group()).unwrap_or(name).with_extension("");
                let image = image.with_context(|| format!("reading {}", path.display()))?;
                pictures.push((label.display().to_string(), image));
            }
        }
        written.extend(write_pages(repository, group[0].group(), &pictures)?);
    }
    Ok(written)
}

/// Writes `target/sheets/sketch-PAGE.png`, drawn afresh by the recipes that can sketch.
pub fn sketch_all(repository: &Path, recipes: &[Recipe]) -> Result<Vec<PathBuf>> {
    let sketch = |recipe: &Recipe| Some((recipe.name.clone(), recipe.sketch()?));
    let pictures: Vec<_> = recipes.iter().filter_map(sketch).collect();
    ensure!(!pictures.is_empty(), "only figures and weapons in hand can be sketched");
    write_pages(repository, "sketch", &pictures)
}

fn write_pages(
    repository: &Path,
    name: &str,
    pictures: &[(String, Image)],
) -> Result<Vec<PathBuf>> {
    let folder = repository.join("target/sheets");
    fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
    let write = |(page, number): (&Image, usize)| {
        let path = folder.join(format!("{name}-{number}.png"));
        fs::write(&path, page.to_opaque_png())
            .with_context(|| format!("writing {}", path.display()))?;
        Ok(path)
    };
    pages(pictures).iter().zip(1..).map(write).collect()
}

fn picture_of(path: &Path) -> Result<Image> {
    let file = fs::read(path)?;
    match path.extension().and_then(|kind| kind.to_str()) {
        Some("ogg") if path.parent().is_some_and(|it| it.ends_with("music")) => {
            spectrogram::of_music(&file)
        }
        Some("ogg") => spectrogram::of_sound(&file),
        _ => Image::from_png(&file),
    }
}

/// The picture or sound `NAME`, or those in the folder `NAME` with 2 before 10.
fn files_to_show(name: &Path) -> Result<Vec<PathBuf>> {
    const KINDS: [&str; 2] = ["png", "ogg"];
    let mut files = KINDS.map(|kind| name.with_extension(kind)).to_vec();
    if name.is_dir() {
        files = fs::read_dir(name)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    }
    files.retain(|path| {
        path.is_file() && KINDS.iter().any(|kind| path.extension() == Some(kind.as_ref()))
    });
    files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(files)
}

fn pages(pictures: &[(String, Image)]) -> Vec<Image> {
    let width = pictures.iter().map(|(_, image)| image.width + 2 * GAP).fold(WIDTH, usize::max);
    let mut pages: Vec<Image> = Vec::new();
    let (mut left, mut top) = (GAP, GAP);
    for (label, image) in pictures {
        if left + image.width + GAP > width {
            (left, top) = (GAP, pages.last().map_or(GAP, |page| page.height));
        }
        if pages.is_empty() || (left == GAP && top + image.height > PAGE_HEIGHT) {
            pages.push(Image::new(width, 0));
            top = GAP;
        }
        let page = pages.last_mut().expect("a page was just started");
        page.height = page.height.max(top + LABEL_HEIGHT + image.height + GAP);
        page.pixels.resize(width * page.height, [0; 4]);
        write_label(page, label, left, top);
        page.paste(image, left, top + LABEL_HEIGHT);
        left += image.width + GAP;
    }
    for pixel in pages.iter_mut().flat_map(|page| &mut page.pixels) {
        let cover = if pixel[3] == GLOW { 255 } else { u32::from(pixel[3]) };
        for (channel, behind) in pixel.iter_mut().zip(BACKGROUND) {
            *channel =
                ((u32::from(*channel) * cover + u32::from(behind) * (255 - cover)) / 255) as u8;
        }
    }
    pages
}

fn write_label(page: &mut Image, label: &str, left: usize, top: usize) {
    for (column, letter) in label.bytes().take((page.width - left) / 8).enumerate() {
        for (y, bits) in BASIC_LEGACY[usize::from(letter & 127)].iter().enumerate() {
            for x in 0..8 {
                let shade = if bits >> x & 1 == 1 { 255 } else { 0 };
                page.set(left + column * 8 + x, top + y, [shade; 4]);
            }
        }
    }
}
