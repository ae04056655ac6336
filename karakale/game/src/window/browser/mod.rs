//! The way in from a page.
