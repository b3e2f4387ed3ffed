//! A value of JSON, YAML, XML or a row of CSV. They are all read from this one form.

/// Longer texts in a list are rows or puzzles, not cells.
const MAX_CELL_BYTES: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub line: usize,
    pub value: NodeValue,
}

#[derive(Clone, Debug)]
pub(super) enum NodeValue {
    /// A string, a number or a flag. Null is empty.
    Text(String),
    List(Vec<Node>),
    /// In the order of the file, with any key that is repeated.
    Map(Vec<(String, Node)>),
    /// The JSON of a puzzle of f-puzzles or SudokuMaker, which has a reader of its own.
    Import(String),
}

impl Node {
    pub fn of_text(line: usize, text: impl Into<String>) -> Self {
        Self { line, value: NodeValue::Text(text.into()) }
    }

    /// A list of cells becomes the row that a person would type, which takes far less room.
    pub fn of_list(line: usize, items: Vec<Self>) -> Self {
        let cells = items.iter().map(|it| it.cell().map(|it| if it.is_empty() { "." } else { it }));
        match cells.collect::<Option<Vec<&str>>>() {
            Some(cells) if !cells.is_empty() => Self::of_text(line, cells.join(" ")),
            _ => Self { line, value: NodeValue::List(items) },
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let NodeValue::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Its text, if that is short enough for one cell.
    pub fn cell(&self) -> Option<&str> {
        self.text().map(str::trim).filter(|it| it.len() <= MAX_CELL_BYTES && !it.contains(' '))
    }

    pub fn number(&self) -> Option<usize> {
        self.text()?.trim().parse().ok()
    }

    pub fn flag(&self) -> Option<bool> {
        let text = self.text()?.trim();
        let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_on = is_any(&["true", "yes", "y", "on", "1"]);
        (is_on || is_any(&["false", "no", "n", "off", "0", "none", "null", ""])).then_some(is_on)
    }

    /// Whether it is empty, or switched off.
    pub fn is_void(&self) -> bool {
        match &self.value {
            NodeValue::Text(text) => {
                self.flag() == Some(false) || text.chars().all(|symbol| "[]{} .-".contains(symbol))
            }
            NodeValue::List(items) => items.iter().all(Self::is_void),
            NodeValue::Map(fields) => fields.iter().all(|(_, value)| value.is_void()),
            NodeValue::Import(_) => false,
        }
    }

    /// Anything but a list is its own only item, since XML cannot tell the two apart.
    pub fn items(&self) -> &[Self] {
        if let NodeValue::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, NodeValue::Map(_))
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let NodeValue::Map(fields) = &self.value { fields } else { &[] }
    }

    /// What is inside a wrapper with one field, such as `<cages>` around each `<cage>`.
    pub fn unwrapped(&self) -> &Self {
        if let [(_, only)] = self.fields() { only } else { self }
    }

    /// All the texts in its lists, unless it has a map.
    pub fn leaves(&self) -> Option<Vec<&str>> {
        match &self.value {
            NodeValue::Text(text) => Some(vec![text]),
            NodeValue::List(items) => {
                Some(items.iter().map(Self::leaves).collect::<Option<Vec<_>>>()?.concat())
            }
            NodeValue::Map(_) | NodeValue::Import(_) => None,
        }
    }
}
