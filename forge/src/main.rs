use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forge::{Recipe, sheet};
use rayon::prelude::*;

/// Makes the pictures and sounds of both games and writes them into the repository.
#[derive(Parser)]
struct Arguments {
    /// Only these: a group (textures, skies, pictures, sprites, sounds, music, zappy), a name
    /// (stone), both (sprites/saw), or the start of one followed by `*`
    names: Vec<String>,
    /// Make nothing; draw contact sheets of the files as they stand into target/sheets/
    #[arg(long)]
    sheets: bool,
    /// Make nothing; draw a few frames of figures and weapons into target/sheets/, quickly
    #[arg(long, conflicts_with = "sheets")]
    sketch: bool,
}

fn main() -> Result<()> {
    let Arguments { names, sheets, sketch } = Arguments::parse();
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no repository")?;
    let mut recipes = forge::recipes();
    for name in &names {
        ensure!(recipes.iter().any(|recipe| recipe.matches(name)), "nothing is called {name:?}");
    }
    recipes.retain(|recipe| names.is_empty() || names.iter().any(|name| recipe.matches(name)));

    if sheets || sketch {
        let draw = if sketch { sheet::sketch_all } else { sheet::draw_all };
        for path in draw(repository, &recipes)? {
            println!("{}", path.display());
        }
    } else {
        let sizes = recipes.par_iter().map(|recipe| write(repository, recipe));
        println!("{:>6} kB  in all", sizes.sum::<Result<usize>>()? / 1000);
    }
    Ok(())
}

/// Makes a recipe's files and returns their size.
fn write(repository: &Path, recipe: &Recipe) -> Result<usize> {
    let root = repository.join(recipe.root);
    let assets = recipe.make();
    // A clip that was dropped or shortened must not leave its old frames behind.
    let folder = root.join(&recipe.name);
    if folder.is_dir() {
        fs::remove_dir_all(&folder).with_context(|| format!("clearing {}", folder.display()))?;
    }
    for asset in &assets {
        let path = root.join(&asset.path);
        fs::create_dir_all(path.parent().unwrap_or(&root))
            .and_then(|()| fs::write(&path, &asset.bytes))
            .with_context(|| format!("writing {}", path.display()))?;
    }
    let size = assets.iter().map(|asset| asset.bytes.len()).sum();
    println!("{:>6} kB  {}", size / 1000, recipe.name);
    Ok(size)
}
