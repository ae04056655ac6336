//! The game for browsers, as `cargo xtask web` builds it. It is read once, so that no request
//! touches the disk or names a path on it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use axum::http::header::{
    ACCEPT_ENCODING, ACCEPT_RANGES, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_RANGE, CONTENT_TYPE,
    RANGE, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_range_header::{RangeUnsatisfiableError, parse_range_header};

/// The page's links are relative to this, which is rewritten for the path that was asked for.
const BASE: &str = r#"<base href="./">"#;
const PAGE: &str = "index.html";
/// Each folder in this one is named after its contents, which so never change.
const VERSIONED: &str = "v";
const FOR_EVER: &str = "public, max-age=31536000, immutable";
const MAX_BYTES: u64 = 256 << 20;
const NO_BUILD: &str = include_str!("no_build.html");

/// `web` beside the running program, as in a release archive, or one folder up, as in `target`.
pub fn web_folder_nearby() -> Option<PathBuf> {
    let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
    let mut folders = program.ancestors().skip(1).take(2).map(|folder| folder.join("web"));
    folders.find(|folder| read_page(folder).is_ok())
}

fn read_page(folder: &Path) -> Result<String> {
    let page = fs::read_to_string(folder.join(PAGE)).context("cannot read its index.html")?;
    ensure!(page.contains(BASE), "its index.html is not the game's");
    Ok(page)
}

#[derive(Default)]
pub struct Site {
    page: Option<String>,
    /// By the path of their URL.
    files: HashMap<String, Bytes>,
}

impl Site {
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self::default()) };
        Self::read(folder).with_context(|| {
            format!("{} is not a web build, which `cargo xtask web` makes", folder.display())
        })
    }

    fn read(folder: &Path) -> Result<Self> {
        let (page, mut files, mut total) = (read_page(folder)?, HashMap::new(), 0);
        for version in fs::read_dir(folder.join(VERSIONED)).context("cannot read its folder v")? {
            let version = version?;
            // A file manager may have left a file of its own.
            if !version.path().is_dir() {
                continue;
            }
            for file in fs::read_dir(version.path())? {
                let file = file?;
                total += fs::metadata(file.path())?.len();
                ensure!(total <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
                let [version, name] = [&version, &file].map(fs::DirEntry::file_name);
                let url = format!("/{VERSIONED}/{}/{}", version.display(), name.display());
                let bytes = fs::read(file.path()).with_context(|| format!("cannot read {url}"))?;
                files.insert(url, bytes.into());
            }
        }
        Ok(Self { page: Some(page), files })
    }

    /// The page as it must be at `path`. It does not say whether a room exists.
    pub fn page(&self, status: StatusCode, path: &str) -> Response {
        let to_root = "../".repeat(path.matches('/').count().saturating_sub(1));
        let marked = format!(r#"<base href="./{to_root}" data-server>"#);
        let page = self.page.as_ref().map_or(NO_BUILD.into(), |it| it.replacen(BASE, &marked, 1));
        let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CACHE_CONTROL, "no-cache")];
        (status, headers, page).into_response()
    }

    pub fn file(&self, path: &str, request: &HeaderMap) -> Option<Response> {
        let plain = self.files.get(path)?;
        let kind = match path.rsplit_once('.') {
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "wasm")) => "application/wasm",
            _ => "application/octet-stream",
        };
        let headers = [
            (CONTENT_TYPE, kind),
            (CACHE_CONTROL, FOR_EVER),
            (ACCEPT_RANGES, "bytes"),
            (VARY, "accept-encoding"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        let size = plain.len() as u64;
        let ranges = request.get(RANGE).and_then(|range| range.to_str().ok());
        match ranges.map(|it| parse_range_header(it)?.validate(size)).transpose().as_ref() {
            Ok(Some(ranges)) if let [range] = &ranges[..] => {
                let (first, last) = (*range.start() as usize, *range.end() as usize);
                let place = [(CONTENT_RANGE, format!("bytes {first}-{last}/{size}"))];
                let part = plain.slice(first..=last);
                return Some((StatusCode::PARTIAL_CONTENT, headers, place, part).into_response());
            }
            Err(RangeUnsatisfiableError::Unsatisfiable) => {
                let place = [(CONTENT_RANGE, format!("bytes */{size}"))];
                return Some((StatusCode::RANGE_NOT_SATISFIABLE, place).into_response());
            }
            // HTTP lets a server answer any other `Range` with the whole file.
            _ => {}
        }
        let compressed = self.files.get(&format!("{path}.gz")).filter(|_| takes_gzip(request));
        let mut response = (headers, compressed.unwrap_or(plain).clone()).into_response();
        if compressed.is_some() {
            response.headers_mut().insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        Some(response)
    }
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let lists = request.get_all(ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}
