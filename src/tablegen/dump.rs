//! Records from the output of `llvm-tblgen --dump-json`.

use super::records::{Origin, RecordData, Records};
use super::value::{DagArg, RecordId, Value};
use crate::source::Span;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use std::rc::Rc;

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

impl Records {
    /// Reads a dump. Records come in the order of their names, `bits` are lists, and a span tells only the file.
    pub fn from_json(dump: &str) -> Result<Self, String> {
        const HINT: &str = "expected the output of `llvm-tblgen --dump-json -I INCLUDE_DIR Ops.td`";
        let json: Json = serde_json::from_str(dump).map_err(|error| format!("not JSON ({error}); {HINT}"))?;
        let all = json.as_object().filter(|_| json["!instanceof"].is_object()).ok_or(HINT)?;
        let all: Vec<_> = all.iter().filter(|(name, _)| !name.starts_with('!')).collect();
        let mut records = Records::default();
        for (index, (name, _)) in all.iter().enumerate() {
            records.defs.insert(records.names.intern(name), RecordId(index as u32));
        }
        let mut files = FxHashMap::default();
        for (name, json) in all {
            let places = items(&json["!locs"]).filter_map(|place| Some(place.as_str()?.rsplit_once(':')?.0));
            let mut add_file = |file| records.files.add(file, "").map_or(0, |file| file.start);
            let starts = places.map(|file| *files.entry(file).or_insert_with(|| add_file(file)));
            let mut spans = starts.map(|start| Span { start, end: start });
            let span = spans.next().unwrap_or_default();
            let defms = spans.collect();
            let superclasses = items(&json["!superclasses"]).filter_map(Json::as_str);
            let superclasses = superclasses.map(|class| records.names.intern(class)).collect();
            let fields = json.as_object().into_iter().flatten().filter(|(name, _)| !name.starts_with('!'));
            let fields = fields.map(|(name, json)| (records.names.intern(name), records.value_of(json))).collect();
            let origin = if json["!anonymous"] == true { Origin::AnonymousDef } else { Origin::NamedDef };
            let name = name.as_str().into();
            records.all.push(Rc::new(RecordData { name, origin, superclasses, fields, span, defms, flaw: None }));
        }
        Ok(records)
    }

    fn value_of(&self, json: &Json) -> Value {
        let arg = |value: &Json, name: &Json| DagArg {
            value: self.value_of(value),
            name: name.as_str().map(Into::into),
            span: Span::default(),
        };
        match json {
            Json::Number(number) => number.as_i64().map_or(Value::Unset, Value::Int),
            Json::String(text) => Value::Text(text.as_str().into()),
            Json::Array(items) => Value::list(items.iter().map(|item| self.value_of(item)).collect()),
            _ if json["kind"] == "dag" => {
                let args = items(&json["args"]).map(|pair| arg(&pair[0], &pair[1])).collect();
                Value::dag(arg(&json["operator"], &json["name"]), args, Span::default())
            }
            _ => json["def"].as_str().and_then(|name| self.named(name)).map_or(Value::Unset, |it| Value::Record(it.id)),
        }
    }
}
