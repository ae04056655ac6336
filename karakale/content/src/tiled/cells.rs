//! Decodes the cells of a tile layer.

use std::io::Read;

use data_encoding::BASE64;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::element::{Element, Value};
use super::log::Log;
use crate::diagnostics::Span;
use crate::problem::quoted;

const FORMAT_HELP: &str =
    "in Map > Map Properties, set Tile Layer Format to CSV, or to Base64 with zlib or gzip";

/// A tile's number in its map, with its flips in the top bits. 0 is no tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// Where a step across and down the tile's picture points in the map.
    pub fn turn(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [across, down, diagonal] = [31, 30, 29].map(|bit| self.0 >> bit & 1 == 1);
        let [x, y] = if diagonal { [y, x] } else { [x, y] };
        [if across { -x } else { x }, if down { -y } else { y }]
    }
}

/// Exactly `count` cells, row by row, each with where it was written.
pub fn decode(log: &mut Log, layer: &Element, count: usize) -> Option<Vec<(Gid, Span)>> {
    let Some(data) = layer.child("data") else {
        return log.refuse(layer.span, "this layer has no `data`", "");
    };
    let cells = match data.word("encoding") {
        "csv" => csv(log, &data.text)?,
        "base64" => {
            let bytes = base64(log, data, count * 4)?;
            let cell = |bytes: &[u8; 4]| (Gid(u32::from_le_bytes(*bytes)), layer.span);
            bytes.as_chunks().0.iter().map(cell).collect()
        }
        "" => {
            let cell = |tile: &Element| Some((Gid(tile.number(log, "gid")? as u32), tile.span));
            data.all("tile").map(cell).collect::<Option<_>>()?
        }
        other => {
            let message = format!("the encoding {} is not supported", quoted(other));
            return log.refuse(data.span, &message, FORMAT_HELP);
        }
    };
    if cells.len() != count {
        let amount = if cells.len() < count { "fewer" } else { "more" };
        let message = format!("this layer has {amount} cells than the map's {count}");
        return log.refuse(layer.span, &message, "");
    }
    Some(cells)
}

fn csv(log: &mut Log, Value { text, span }: &Value) -> Option<Vec<(Gid, Span)>> {
    let mut next = 0;
    let cell = |field: &str| {
        let (start, digits) = (next + field.len() - field.trim_start().len(), field.trim());
        next += field.len() + 1;
        let span = span.part(start..start + digits.len());
        match digits.parse() {
            Ok(gid) => Some((Gid(gid), span)),
            Err(_) => log.refuse(span, "this must be the number of a tile", ""),
        }
    };
    text.trim_end().split_terminator(',').map(cell).collect()
}

/// Inflates no further than one cell past `size`.
fn base64(log: &mut Log, data: &Element, size: usize) -> Option<Vec<u8>> {
    let digits: Vec<_> =
        data.text.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let Ok(packed) = BASE64.decode(&digits) else {
        return log.refuse(data.text.span, "this layer's cells are not base64", "");
    };
    let reader: Box<dyn Read> = match data.get("compression") {
        None => Box::new(&packed[..]),
        Some(method) if method.text == "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        Some(method) if method.text == "gzip" => Box::new(GzDecoder::new(&packed[..])),
        Some(method) => {
            let message = format!("{} compression is not supported", quoted(&method.text));
            return log.refuse(method.span, &message, FORMAT_HELP);
        }
    };
    let mut bytes = Vec::new();
    match reader.take(size as u64 + 4).read_to_end(&mut bytes) {
        Ok(_) => Some(bytes),
        Err(error) => log.refuse(data.span, &format!("this layer is damaged: {error}"), ""),
    }
}
