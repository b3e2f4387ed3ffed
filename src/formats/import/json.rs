//! What the importers of JSON share.

use serde_json::{Map, Value};

use super::lz_string::{self, LzError, MAX_UNITS};

/// How many slashes are tried as the one that was two.
const MAX_REPAIRS: usize = 64;

pub(super) type Object = Map<String, Value>;

pub(super) fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| format!("in this JSON: {error}"))
}

/// The compressed JSON of a link.
pub(super) fn unpack(
    data: &str,
    parse: fn(&str) -> Result<Value, String>,
) -> Result<Value, String> {
    // Some servers and chat programs collapse the `//` of a link's path.
    let repairs = data.match_indices('/').take(MAX_REPAIRS);
    let repairs = repairs.map(|(at, _)| format!("{}/{}", &data[..at], &data[at..]));
    for data in std::iter::once(data.to_owned()).chain(repairs) {
        match lz_string::decompress(&data).map(|text| parse(&text)) {
            Ok(Ok(json)) => return Ok(json),
            Err(LzError::TooLarge) => {
                return Err(format!("the link expands past the limit of {MAX_UNITS} characters"));
            }
            Ok(Err(_)) | Err(LzError::Damaged) => {}
        }
    }
    Err("the data of this link is damaged or cut short; copy the whole link again".to_owned())
}

/// Whether a field is there and says something.
pub(super) fn is_filled(json: &Value) -> bool {
    match json {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

/// A field that is not there is an empty list.
pub(super) fn list<'a>(key: &str, json: &'a Value) -> Result<&'a [Value], String> {
    match json {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(format!("`{key}` is not a list")),
    }
}

/// Text or a number, as it is shown. It is empty for a field that is not there.
pub(super) fn label(json: &Value) -> String {
    match json {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

/// The keys of an object that say something and are not known, made fit to print.
pub(super) fn unknown_keys<'a>(
    json: &'a Value,
    is_known: impl Fn(&str) -> bool + 'a,
) -> impl Iterator<Item = String> + 'a {
    let fields = json.as_object().into_iter().flatten();
    let unknown = fields.filter(move |(key, json)| is_filled(json) && !is_known(key));
    unknown.map(|(key, _)| key.escape_debug().to_string())
}
