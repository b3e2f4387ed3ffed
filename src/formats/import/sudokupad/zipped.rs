//! SudokuPad's short form of JSON. It has single quotes, bare and shortened keys, `t` and `f`,
//! bare colours, and nothing at all for an empty object in a list.

use serde_json::Value;

use crate::formats::import::json;

#[rustfmt::skip]
const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"), ("c", "color"), ("c1", "borderColor"), ("c2", "backgroundColor"),
    ("ca", "cages"), ("ce", "cells"), ("cs", "cellSize"), ("ct", "center"), ("d", "duration"),
    ("d2", "d"), ("fs", "fontSize"), ("h", "height"), ("hl", "headLength"), ("l", "lines"),
    ("o", "overlays"), ("r", "rounded"), ("re", "regions"), ("t", "title"), ("te", "text"),
    ("th", "thickness"), ("u", "underlays"), ("v", "value"), ("vd", "videos"), ("w", "width"),
    ("wp", "wayPoints"),
];

/// Reads plain JSON too, whose keys are as they are written.
pub(super) fn parse(text: &str) -> Result<Value, String> {
    json::parse(text).or_else(|_| json::parse(&unzipped(text)))
}

fn unzipped(mut rest: &str) -> String {
    let quote = if rest.contains('"') { '"' } else { '\'' };
    let mut json = String::with_capacity(2 * rest.len());
    while let Some(end) = rest.find([quote, ',', ':', '[', ']', '{', '}']) {
        let (word, sign) = (&rest[..end], char::from(rest.as_bytes()[end]));
        rest = &rest[end + 1..];
        let is_colour = word.len() == 6 && word.bytes().all(|it| it.is_ascii_hexdigit());
        match word {
            "" if json.ends_with(['[', ',']) && matches!(sign, ',' | ']') => json += "{}",
            "" => {}
            _ if sign == ':' => {
                let key = KEYS.iter().find(|key| key.0 == word).map_or(word, |key| key.1);
                json.extend(["\"", key, "\""]);
            }
            "t" => json += "true",
            "f" => json += "false",
            "#0" => json += "\"#000000\"",
            "#F" => json += "\"#FFFFFF\"",
            _ if is_colour && json.ends_with(':') => json.extend(["\"#", word, "\""]),
            _ => json += word,
        }
        match sign == quote {
            true => rest = copy_text(rest, quote, &mut json),
            false => json.push(sign),
        }
    }
    json + rest
}

/// Gives what follows the closing quote.
fn copy_text<'a>(text: &'a str, quote: char, json: &mut String) -> &'a str {
    json.push('"');
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next().filter(|&symbol| symbol != quote) {
        match (symbol == '\\').then(|| symbols.next()).flatten() {
            Some('\'') => json.push('\''),
            Some(escaped) => json.extend([symbol, escaped]),
            None => json.push(symbol),
        }
    }
    json.push('"');
    symbols.as_str()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::parse;

    #[test]
    fn short_forms_are_spelled_out_but_not_inside_text() {
        let zipped = r"{ce:[[,{v:1},],[,,]],o:[{c:#0,c2:CFCFCF,r:t,te:'it\'s {c:f},\n'}],x:f}";
        let overlay = json!({
            "color": "#000000", "backgroundColor": "#CFCFCF", "rounded": true, "text": "it's {c:f},\n",
        });
        let cells = json!([[{}, {"value": 1}, {}], [{}, {}, {}]]);
        assert_eq!(parse(zipped), Ok(json!({"cells": cells, "overlays": [overlay], "x": false})));
        assert!(parse(&zipped[..40]).is_err());
    }
}
