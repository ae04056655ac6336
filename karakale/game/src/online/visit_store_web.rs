//! Takes the place of `visit_store.rs` in a browser, with the page's `visits.js`.

use std::time::Duration;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./visits.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepVisit)]
    fn keep_visit(text: Option<String>);
    #[wasm_bindgen(js_name = touchVisit)]
    fn touch_visit();
    #[wasm_bindgen(js_name = freeVisits)]
    fn free_visits(lifetime_milliseconds: f64) -> Vec<String>;
}

#[derive(Default)]
pub struct VisitStore;

impl VisitStore {
    pub fn save(&mut self, text: &str) {
        keep_visit(Some(text.to_owned()));
    }

    pub fn touch(&self) {
        touch_visit();
    }

    pub fn clear(&mut self) {
        keep_visit(None);
    }

    pub fn adopt<T>(&mut self, lifetime: Duration, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let mut texts = free_visits(lifetime.as_millis() as f64).into_iter();
        let (found, text) = texts.find_map(|text| Some((read(&text)?, text)))?;
        keep_visit(Some(text));
        Some(found)
    }
}
