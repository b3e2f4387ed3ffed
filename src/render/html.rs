//! What every HTML page shares.

use std::fmt;

use serde_json::Value;

/// Text that stays text in an element or in a quoted attribute.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|symbol| match symbol {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            '\t' | '\n' => f.write_str(" "),
            _ if symbol.is_control() => f.write_str("\u{fffd}"),
            _ => write!(f, "{symbol}"),
        })
    }
}

/// A whole page. It forbids itself every request, even for an icon, and every script unless it is
/// given one. That comes with its data, which it finds as JSON in `#data`.
pub(super) fn page(title: &str, style: &str, body: &str, script: Option<(&str, Value)>) -> String {
    let permissions = if script.is_some() { "; script-src 'unsafe-inline'" } else { "" };
    let scripts = script.map_or_else(String::new, |(script, data)| {
        // Only a `<` can end the element, and JSON has one only inside a string.
        let data = data.to_string().replace('<', "\\u003c");
        format!(
            "<script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{script}\n</script>\n"
        )
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:{permissions}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{}</title>\n<style>\n{style}</style>\n\
         </head>\n<body>\n{body}{scripts}</body>\n</html>\n",
        Escaped(title)
    )
}
