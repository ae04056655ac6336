//! Describes documents as JSON Schemas.

use serde_json::{Map, Value as Schema, json};

use super::key::{Condition, Need};
use super::{Document, Field, Key, Value, Visitor, write};

/// The schema of a file. Each kind of name is a definition of its own, such as
/// `$defs/texture_name`, to which a caller can add `examples`.
pub fn schema<D: Document>() -> Schema {
    let mut definitions = Definitions::default();
    let mut schema = object::<D>(&mut definitions);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = format!("A karakale {}", name::<D>().to_lowercase()).into();
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    schema["$defs"] = definitions.0.into();
    schema
}

/// A schema's `$defs`.
#[derive(Default)]
pub struct Definitions(Map<String, Schema>);

impl Definitions {
    /// Adds a definition, and gives a reference to it.
    pub(super) fn define(&mut self, name: &str, schema: Schema) -> Schema {
        self.0.insert(name.to_owned(), schema);
        json!({ "$ref": format!("#/$defs/{name}") })
    }

    pub(super) fn document<D: Document>(&mut self) -> Schema {
        let schema = object::<D>(self);
        self.define(name::<D>(), schema)
    }
}

fn name<D: Document>() -> &'static str {
    D::NAME.trim_end_matches("Doc")
}

fn object<D: Document>(definitions: &mut Definitions) -> Schema {
    let schema = json!({
        "type": "object",
        "properties": {},
        "patternProperties": { "^([_/]|comment$)": {} },
        "additionalProperties": false,
    });
    let mut describer = Describer { definitions, schema };
    describe(&mut describer.schema, D::DESCRIPTION.trim());
    D::default().visit(&mut describer);
    describer.schema
}

fn describe(schema: &mut Schema, description: &str) {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
}

/// Builds the schema of one object.
struct Describer<'a> {
    definitions: &'a mut Definitions,
    schema: Schema,
}

impl Describer<'_> {
    fn append(&mut self, keyword: &str, item: Schema) {
        match &mut self.schema[keyword] {
            Schema::Array(items) => items.push(item),
            unset => *unset = json!([item]),
        }
    }
}

impl Visitor for Describer<'_> {
    fn field<T: Value>(&mut self, key: &Key, rule: &T::Rule, field: &mut Field<T>) {
        if key.is_original {
            return;
        }
        let mut schema = T::schema(rule, self.definitions);
        describe(&mut schema, key.description);
        if let Some(default) = field.declared_default() {
            let text = write::one_line(&default.write(rule));
            schema["default"] = text.parse().expect("the writer writes JSON");
        }
        self.schema["properties"][key.name] = schema;

        let is_given = json!({ "required": [key.name] });
        match key.need {
            Need::Optional => {}
            Need::Required if key.condition == Condition::Always => {
                self.append("required", key.name.into());
            }
            Need::Required | Need::OneOf(_) => self.append("anyOf", is_given),
            Need::RequiredIfPositive(other) => {
                let is_zero = json!({ "properties": { other: { "const": 0 } } });
                self.append("allOf", json!({ "anyOf": [is_given, is_zero] }));
            }
        }
    }

    /// The required keys of a conditional group are one of the object's alternatives.
    fn group(&mut self, key: &Key, group: &mut impl Document) {
        if key.condition == Condition::Always {
            return group.visit(self);
        }
        let mut inner = Describer { definitions: self.definitions, schema: json!({}) };
        group.visit(&mut inner);
        let inner = inner.schema;
        for (name, schema) in inner["properties"].as_object().into_iter().flatten() {
            self.schema["properties"][name] = schema.clone();
        }
        self.append("anyOf", json!({ "required": inner["required"] }));
    }
}
