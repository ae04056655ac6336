//! Reads Tiled's XML and its JSON into one tree, in the shape of the XML.

use std::ops::RangeInclusive;
use std::path::Path;

use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::log::Log;
use crate::diagnostics::Span;
use crate::limits::MAX_TILED_DEPTH;
use crate::problem::quoted;

/// The lists of the JSON, and the XML's tag for one entry.
const LISTS: [(&str, &str); 5] = [
    ("layers", "layer"),
    ("objects", "object"),
    ("properties", "property"),
    ("tiles", "tile"),
    ("tilesets", "tileset"),
];

#[derive(Clone, Default)]
pub struct Value {
    pub text: String,
    pub span: Span,
}

impl Value {
    pub fn is_true(&self) -> bool {
        ["1", "true"].contains(&self.text.trim())
    }
}

#[derive(Clone, Default)]
pub struct Element {
    pub tag: String,
    pub span: Span,
    pub attributes: Vec<(String, Value)>,
    /// Properties stand here directly, without the XML's `properties` round them.
    pub children: Vec<Element>,
    pub text: Value,
}

impl Element {
    fn new(tag: &str, span: Span) -> Self {
        Self {
            tag: tag.to_owned(),
            span,
            text: Value { text: String::new(), span },
            ..Self::default()
        }
    }

    /// An attribute that is not empty.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let found = self.attributes.iter().rfind(|(own, _)| own == name);
        found.map(|(_, value)| value).filter(|value| !value.text.is_empty())
    }

    pub fn word(&self, name: &str) -> &str {
        self.get(name).map_or("", |value| value.text.trim())
    }

    /// Tiled 1.9 writes `class`, and all other versions write `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class")).map(|class| class.text.trim())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// A numeric attribute, or 0 if it is left out.
    pub fn number(&self, log: &mut Log, name: &str) -> Option<f64> {
        let Some(Value { text, span }) = self.get(name) else { return Some(0.0) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12);
        number.or_else(|| log.refuse(*span, &format!("`{name}` must be a number"), ""))
    }

    /// A whole number that must be there.
    pub fn count(&self, log: &mut Log, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let count = self.word(name).parse().ok().filter(|count: &f64| count.fract() == 0.0);
        let count = count.map(|count| count as u32).filter(|count| range.contains(count));
        count.or_else(|| {
            let (low, high) = range.into_inner();
            let message = format!("`{name}` must be a whole number from {low} to {high}");
            log.refuse(self.get(name).map_or(self.span, |value| value.span), &message, "")
        })
    }
}

/// The root of a file, which must be of this `kind`: a map, a tileset or a template.
pub fn parse(log: &mut Log, path: &Path, bytes: &[u8], kind: &str) -> Option<Element> {
    let (text, start) = log.open(path, bytes)?;
    let root = match text.trim_start().chars().next() {
        None => log.refuse(start, "the file is empty", ""),
        Some('<') => parse_xml(log, &text, start),
        Some(_) => parse_json(log, &text, start, kind),
    }?;
    if root.tag != kind {
        let message = format!("this is a {}, not a {kind} from Tiled", quoted(&root.tag));
        return log.refuse(root.span, &message, "");
    }
    let is_newer = |version: &&Value| version.text.trim().split('.').next() != Some("1");
    if let Some(version) = root.get("version").filter(is_newer) {
        let message =
            format!("version {} of Tiled's format is not supported", quoted(&version.text));
        return log.refuse(version.span, &message, "the game reads 1.0 and every later 1.x");
    }
    Some(root)
}

fn parse_xml(log: &mut Log, text: &str, start: Span) -> Option<Element> {
    // Nothing may come before the declaration, not even a blank line.
    let body = text.trim_start();
    let start = start.part(text.len() - body.len()..text.len());
    match roxmltree::Document::parse(body) {
        Ok(document) => from_xml(log, document.root_element(), start, 0),
        Err(error) => {
            let roxmltree::TextPos { row, col } = error.pos();
            let line: usize = body.split_inclusive('\n').take(row as usize - 1).map(str::len).sum();
            let within = body[line..].chars().take(col as usize - 1).map(char::len_utf8);
            let at = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                    body.trim_end().len()
                }
                _ => line + within.sum::<usize>(),
            };
            let cause = error.to_string().replace(&format!(" at {row}:{col}"), "");
            log.refuse(start.part(at..at + 1), &format!("this is not XML: {cause}"), "")
        }
    }
}

fn check_depth(log: &mut Log, span: Span, depth: usize) -> Option<()> {
    if depth > MAX_TILED_DEPTH {
        return log.refuse(span, &format!("this is nested over {MAX_TILED_DEPTH} deep"), "");
    }
    Some(())
}

fn from_xml(log: &mut Log, node: roxmltree::Node, start: Span, depth: usize) -> Option<Element> {
    let mut element = Element::new(node.tag_name().name(), start.part(node.range()));
    check_depth(log, element.span, depth)?;
    for attribute in node.attributes() {
        let value = Value { text: attribute.value().into(), span: start.part(attribute.range()) };
        element.attributes.push((attribute.name().to_owned(), value));
    }
    if let Some(text) = node.first_child().filter(roxmltree::Node::is_text) {
        let span = start.part(text.range());
        element.text = Value { text: text.text().unwrap_or_default().to_owned(), span };
    }
    for child in node.children().filter(roxmltree::Node::is_element) {
        let child = from_xml(log, child, start, depth + 1)?;
        if child.tag == "properties" {
            element.children.extend(child.children);
        } else {
            element.children.push(child);
        }
    }
    Some(element)
}

fn parse_json(log: &mut Log, text: &str, start: Span, kind: &str) -> Option<Element> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    match parse_to_ast(text, &CollectOptions::default(), &options).map(|parsed| parsed.value) {
        Ok(Some(ast::Value::Object(root))) => {
            let tag = root.get_string("type").map_or(kind, |tag| &tag.value);
            Json { log, text, start }.element(tag, &root, 0)
        }
        Ok(_) => log.refuse(start, &format!("this is not a {kind} from Tiled"), ""),
        Err(error) => {
            let (range, cause) = (error.range(), error.kind().to_string().to_lowercase());
            let message = format!("this is not JSON: {cause}");
            log.refuse(start.part(range.start..range.end), &message, "")
        }
    }
}

struct Json<'a> {
    log: &'a mut Log,
    text: &'a str,
    start: Span,
}

impl Json<'_> {
    fn span(&self, node: &impl Ranged) -> Span {
        self.start.part(node.start()..node.end())
    }

    /// A list gives what is between its brackets, which for a layer's cells is CSV.
    fn value(&self, value: &ast::Value) -> Value {
        let written = &self.text[value.start()..value.end()];
        let (text, span) = match value {
            ast::Value::StringLit(text) => (&*text.value, self.span(value)),
            ast::Value::Array(_) => {
                (&written[1..written.len() - 1], self.span(value).part(1..written.len() - 1))
            }
            ast::Value::NullKeyword(_) => ("", self.span(value)),
            _ => (written, self.span(value)),
        };
        Value { text: text.to_owned(), span }
    }

    fn element(&mut self, tag: &str, object: &Object, depth: usize) -> Option<Element> {
        let tag = match object.get_string("type").filter(|_| tag == "layer") {
            Some(kind) if kind.value != "tilelayer" => &kind.value,
            _ => tag,
        };
        // Keys come in alphabetical order, so a name says more than the opening brace.
        let title = object.get("name").filter(|_| depth > 0);
        let mut element = Element::new(tag, title.map_or(self.span(object), |it| self.span(it)));
        check_depth(self.log, element.span, depth)?;
        for property in &object.properties {
            let (key, span) = (property.name.as_str(), self.span(property));
            let listed = LISTS.iter().find(|(list, _)| *list == key);
            match (key, &property.value, listed) {
                ("data", cells, _) => {
                    let mut data = Element { text: self.value(cells), ..Element::new(key, span) };
                    let text = if cells.as_array().is_some() { "csv" } else { "base64" }.to_owned();
                    data.attributes.push(("encoding".to_owned(), Value { text, span }));
                    let compression = object.get("compression");
                    let compression = compression.map(|it| self.value(&it.value));
                    data.attributes.extend(compression.map(|it| ("compression".to_owned(), it)));
                    element.children.push(data);
                }
                (_, ast::Value::Array(list), Some((_, tag))) => {
                    for entry in list.elements.iter().filter_map(ast::Value::as_object) {
                        element.children.push(self.element(tag, entry, depth + 1)?);
                    }
                }
                ("value" | "properties", ast::Value::Object(members), _) => {
                    element.children.extend(self.members(members, depth + 1)?);
                }
                (_, ast::Value::Object(child), _) => {
                    element.children.push(self.element(key, child, depth + 1)?);
                }
                ("polygon" | "polyline", ..) => element.children.push(Element::new(key, span)),
                ("ellipse" | "capsule", ast::Value::BooleanLit(flag), _) if flag.value => {
                    element.children.push(Element::new(key, span));
                }
                (_, value, _) => element.attributes.push((key.to_owned(), self.value(value))),
            }
        }
        Some(element)
    }

    /// The members of a property that is of a class, as properties.
    fn members(&mut self, object: &Object, depth: usize) -> Option<Vec<Element>> {
        let member = |property: &ast::ObjectProp| {
            let span = self.span(property);
            check_depth(self.log, span, depth)?;
            let mut member = Element::new("property", span);
            let name = Value { text: property.name.as_str().to_owned(), span };
            member.attributes.push(("name".to_owned(), name));
            match &property.value {
                ast::Value::Object(inner) => member.children = self.members(inner, depth + 1)?,
                value => member.attributes.push(("value".to_owned(), self.value(value))),
            }
            Some(member)
        };
        object.properties.iter().map(member).collect()
    }
}
