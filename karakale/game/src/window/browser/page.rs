//! What the game asks of the page's scripts, which are in karakale/web/page.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./display.js")]
extern "C" {
    #[wasm_bindgen(js_name = frameWidth)]
    pub fn frame_width() -> usize;
    #[wasm_bindgen(js_name = frameHeight)]
    pub fn frame_height() -> usize;
    #[wasm_bindgen(js_name = frameScale)]
    pub fn frame_scale() -> f64;
    #[wasm_bindgen(js_name = pixelRatio)]
    pub fn pixel_ratio() -> f64;
    pub fn present(rgba: &[u8], width: usize, height: usize);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> bool;
    #[wasm_bindgen(js_name = setPlaying)]
    pub fn set_playing(playing: bool);
}

#[wasm_bindgen(raw_module = "./pointer.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasPointer)]
    pub fn has_pointer() -> bool;
    #[wasm_bindgen(js_name = awaitsPointer)]
    pub fn awaits_pointer() -> bool;
}

#[wasm_bindgen(raw_module = "./fullscreen.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantFullscreen)]
    pub fn want_fullscreen(wanted: bool);
}

#[wasm_bindgen(raw_module = "./cover.js")]
extern "C" {
    #[wasm_bindgen(js_name = coverGame)]
    pub fn cover_game(covered: bool);
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);
}

#[wasm_bindgen(raw_module = "./links.js")]
extern "C" {
    #[wasm_bindgen(js_name = showMatch)]
    pub fn show_match(invitation: &str, spectate: bool);
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepChange)]
    pub fn keep_change(id: u32, name: &str, bytes: Option<Vec<u8>>, moved_from: Option<String>);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn download(name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
}

#[wasm_bindgen(raw_module = "./pictures.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantPictures)]
    pub fn want_pictures(paths: &str);
    #[wasm_bindgen(js_name = prefetchPictures)]
    pub fn prefetch_pictures(paths: &str);
}
