//! The figures of docs/performance.md, in one run.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::desktop::Desktop;
use crate::program::{json, karakale, number, output};

const ROUNDS: usize = 3;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn run(baseline: &Path, levels: &[String]) -> Result<()> {
    let mut variants = vec![&["--threads", "1"][..], &["--threads", "2"]];
    if json(karakale().args(["bench", "--frames", "1"]))?["simd"] == "avx512" {
        variants.push(&["--threads", "1", "--simd", "avx2"]);
        variants.push(&["--threads", "2", "--simd", "avx2"]);
    }
    variants.extend([&["--scale", "0.75"][..], &["--scale", "0.5"]]);
    let cases: Vec<_> =
        levels.iter().flat_map(|level| variants.iter().map(move |&flags| (level, flags))).collect();
    let (mut baselines, mut results) = (Vec::new(), vec![Vec::new(); cases.len()]);
    // In turns, so that a slow spell of the machine touches every figure alike.
    for _ in 0..ROUNDS {
        baselines.push(output(Command::new("bash").arg(baseline))?.parse()?);
        for ((level, flags), results) in cases.iter().zip(&mut results) {
            results.push(json(karakale().args(["bench", "--level", level]).args(*flags))?);
        }
    }
    let baseline = median(baselines);
    println!("Medians of {ROUNDS} rounds. Baseline: {baseline:.2} ms\n");
    println!(
        "| Level | Threads | SIMD | Scale | Frame | p99 | Of baseline | Tick | Allocations |\n|---|---|---|---|---|---|---|---|---|"
    );
    let figure = |runs: &[serde_json::Value], path| {
        median(runs.iter().map(|run| run.pointer(path).map_or(f64::NAN, number)).collect())
    };
    for runs in &results {
        let [level, simd] = ["level", "simd"].map(|key| runs[0][key].as_str().unwrap_or("?"));
        let [threads, scale, mean, p99, tick] =
            ["/threads", "/scale", "/frame_ms/mean", "/frame_ms/p99", "/tick_us/mean"]
                .map(|path| figure(runs, path));
        let allocations: f64 = runs.iter().map(|run| number(&run["allocations"])).sum();
        println!(
            "| {level} | {threads} | {simd} | {scale} | {mean:.2} ms | {p99:.2} ms | {:.2} | {tick:.1} µs | {allocations} |",
            mean / baseline
        );
    }
    let [small, large] = ["/hordes/0/tick_us/mean", "/hordes/1/tick_us/mean"]
        .map(|path| figure(&results.concat(), path));
    println!(
        "\nTick with 30 hunting: {small:.1} µs; with 300: {large:.1} µs ({:.1} times)",
        large / small
    );
    levels.iter().try_for_each(|level| launch(level))
}

fn launch(level: &str) -> Result<()> {
    let desktop = Desktop::start()?;
    let (mut seconds, mut megabytes) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let window = desktop.open(&["--level", level, "--size", "1920x1080"])?;
        window.after(120)?;
        let status = std::fs::read_to_string(format!("/proc/{}/status", window.game.0.id()))?;
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        megabytes.push(peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6);
        seconds.push(window.first_frame.as_secs_f64());
    }
    println!(
        "{level}: first frame after {:.2} s; peak resident memory {:.0} MB",
        median(seconds),
        median(megabytes)
    );
    Ok(())
}
