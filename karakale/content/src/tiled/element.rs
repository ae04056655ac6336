//! Reads Tiled's XML and its JSON into one tree, in the shape of the XML.

use std::ops::RangeInclusive;
use std::path::Path;

use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::trace::{Mark, Papers};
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
    pub mark: Mark,
}

impl Value {
    pub fn is_true(&self) -> bool {
        ["1", "true"].contains(&self.text.trim())
    }
}

#[derive(Clone, Default)]
pub struct Element {
    pub tag: String,
    pub mark: Mark,
    pub attributes: Vec<(String, Value)>,
    /// Properties stand here directly, without the XML's `properties` round them.
    pub children: Vec<Element>,
    pub text: Value,
}

impl Element {
    fn new(tag: &str, mark: Mark) -> Self {
        Self {
            tag: tag.to_owned(),
            mark,
            text: Value { text: String::new(), mark },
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

    /// Tiled 1.9 alone says `class`.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class")).map(|class| class.text.trim())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// 0 if it is left out.
    pub fn number(&self, papers: &mut Papers, name: &str) -> Option<f64> {
        let Some(Value { text, mark }) = self.get(name) else { return Some(0.0) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12);
        number.or_else(|| papers.refuse(*mark, &format!("`{name}` must be a number"), ""))
    }

    /// A whole number that must be there.
    pub fn count(
        &self,
        papers: &mut Papers,
        name: &str,
        range: RangeInclusive<u32>,
    ) -> Option<u32> {
        let count = self.word(name).parse().ok().filter(|count: &f64| count.fract() == 0.0);
        let count = count.map(|count| count as u32).filter(|count| range.contains(count));
        count.or_else(|| {
            let (low, high) = range.into_inner();
            let message = format!("`{name}` must be a whole number from {low} to {high}");
            papers.refuse(self.get(name).map_or(self.mark, |value| value.mark), &message, "")
        })
    }
}

/// The root of a file, which must be of this `kind`: a map, a tileset or a template.
pub fn parse(papers: &mut Papers, path: &Path, bytes: &[u8], kind: &str) -> Option<Element> {
    let (text, start) = papers.open(path, bytes)?;
    let root = match text.trim_start().chars().next() {
        None => papers.refuse(start, "the file is empty", ""),
        Some('<') => parse_xml(papers, &text, start),
        Some(_) => parse_json(papers, &text, start, kind),
    }?;
    if root.tag != kind {
        let message = format!("this is a {}, not a {kind} from Tiled", quoted(&root.tag));
        return papers.refuse(root.mark, &message, "");
    }
    let is_newer = |version: &&Value| version.text.trim().split('.').next() != Some("1");
    if let Some(version) = root.get("version").filter(is_newer) {
        let message =
            format!("version {} of Tiled's format is not supported", quoted(&version.text));
        return papers.refuse(version.mark, &message, "the game reads 1.0 and every later 1.x");
    }
    Some(root)
}

fn parse_xml(papers: &mut Papers, text: &str, start: Mark) -> Option<Element> {
    // Nothing may come before the declaration, not even a blank line.
    let body = text.trim_start();
    let start = start.part(text.len() - body.len()..text.len());
    match roxmltree::Document::parse(body) {
        Ok(document) => from_xml(papers, document.root_element(), start, 0),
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
            papers.refuse(start.part(at..at + 1), &format!("this is not XML: {cause}"), "")
        }
    }
}

fn check_depth(papers: &mut Papers, mark: Mark, depth: usize) -> Option<()> {
    if depth > MAX_TILED_DEPTH {
        return papers.refuse(mark, &format!("this is nested over {MAX_TILED_DEPTH} deep"), "");
    }
    Some(())
}

fn from_xml(
    papers: &mut Papers,
    node: roxmltree::Node,
    start: Mark,
    depth: usize,
) -> Option<Element> {
    let mut element = Element::new(node.tag_name().name(), start.part(node.range()));
    check_depth(papers, element.mark, depth)?;
    for attribute in node.attributes() {
        let value = Value { text: attribute.value().into(), mark: start.part(attribute.range()) };
        element.attributes.push((attribute.name().to_owned(), value));
    }
    if let Some(text) = node.first_child().filter(roxmltree::Node::is_text) {
        let mark = start.part(text.range());
        element.text = Value { text: text.text().unwrap_or_default().to_owned(), mark };
    }
    for child in node.children().filter(roxmltree::Node::is_element) {
        let child = from_xml(papers, child, start, depth + 1)?;
        if child.tag == "properties" {
            element.children.extend(child.children);
        } else {
            element.children.push(child);
        }
    }
    Some(element)
}

fn parse_json(papers: &mut Papers, text: &str, start: Mark, kind: &str) -> Option<Element> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    match parse_to_ast(text, &CollectOptions::default(), &options).map(|parsed| parsed.value) {
        Ok(Some(ast::Value::Object(root))) => {
            let tag = root.get_string("type").map_or(kind, |tag| &tag.value);
            Json { papers, text, start }.element(tag, &root, 0)
        }
        Ok(_) => papers.refuse(start, &format!("this is not a {kind} from Tiled"), ""),
        Err(error) => {
            let (range, cause) = (error.range(), error.kind().to_string().to_lowercase());
            let message = format!("this is not JSON: {cause}");
            papers.refuse(start.part(range.start..range.end), &message, "")
        }
    }
}

struct Json<'a> {
    papers: &'a mut Papers,
    text: &'a str,
    start: Mark,
}

impl Json<'_> {
    fn mark(&self, node: &impl Ranged) -> Mark {
        self.start.part(node.start()..node.end())
    }

    /// A list gives what is between its brackets, which for a layer's cells is CSV.
    fn value(&self, value: &ast::Value) -> Value {
        let written = &self.text[value.start()..value.end()];
        let (text, mark) = match value {
            ast::Value::StringLit(text) => (&*text.value, self.mark(value)),
            ast::Value::Array(_) => {
                (&written[1..written.len() - 1], self.mark(value).part(1..written.len() - 1))
            }
            ast::Value::NullKeyword(_) => ("", self.mark(value)),
            _ => (written, self.mark(value)),
        };
        Value { text: text.to_owned(), mark }
    }

    fn element(&mut self, tag: &str, object: &Object, depth: usize) -> Option<Element> {
        let tag = match object.get_string("type").filter(|_| tag == "layer") {
            Some(kind) if kind.value != "tilelayer" => &kind.value,
            _ => tag,
        };
        // Keys come in alphabetical order, so a name says more than the opening brace.
        let title = object.get("name").filter(|_| depth > 0);
        let mut element = Element::new(tag, title.map_or(self.mark(object), |it| self.mark(it)));
        check_depth(self.papers, element.mark, depth)?;
        for property in &object.properties {
            let (key, mark) = (property.name.as_str(), self.mark(property));
            let listed = LISTS.iter().find(|(list, _)| *list == key);
            match (key, &property.value, listed) {
                ("data", cells, _) => {
                    let mut data = Element { text: self.value(cells), ..Element::new(key, mark) };
                    let text = if cells.as_array().is_some() { "csv" } else { "base64" }.to_owned();
                    data.attributes.push(("encoding".to_owned(), Value { text, mark }));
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
                ("polygon" | "polyline", ..) => element.children.push(Element::new(key, mark)),
                ("ellipse" | "capsule", ast::Value::BooleanLit(flag), _) if flag.value => {
                    element.children.push(Element::new(key, mark));
                }
                (_, value, _) => element.attributes.push((key.to_owned(), self.value(value))),
            }
        }
        Some(element)
    }

    /// The members of a property that is of a class, as properties.
    fn members(&mut self, object: &Object, depth: usize) -> Option<Vec<Element>> {
        let member = |property: &ast::ObjectProp| {
            let mark = self.mark(property);
            check_depth(self.papers, mark, depth)?;
            let mut member = Element::new("property", mark);
            let name = Value { text: property.name.as_str().to_owned(), mark };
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
