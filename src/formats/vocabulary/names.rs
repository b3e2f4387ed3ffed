//! The names that people give to kinds of puzzle, and what a title means by them.

use std::sync::LazyLock;

use hashbrown::HashMap;

use Meaning::{Cages, Calls, Classic, Latin, Regions, Samurai, Unread};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Classic,
    /// Rules of the library that need no clues.
    Calls(&'static str),
    Latin,
    Cages,
    Regions,
    Samurai,
    /// Rules whose clues no reader of grids takes.
    Unread,
    /// The text may not be about this puzzle, or about its rules.
    Unclear,
}

pub const DIAGONALS: Meaning = Calls("diagonals()\n");

/// Each meaning, the names that mean nothing else, and those that are everyday words too. A name
/// of two words is written as one.
const NAMES: &[(Meaning, &str, &str)] = &[
    (Classic, "", "classic classical standard vanilla traditional"),
    (DIAGONALS, "", "x diagonal diagonale diagonaal diag"),
    (Calls("windoku()\n"), "windoku", "hyper nrc"),
    (Calls("anti_knight()\n"), "antiknight", ""),
    (Calls("anti_king()\n"), "antiking", "touchless"),
    (Calls("non_consecutive()\n"), "nonconsecutive", ""),
    (Calls("disjoint_groups()\n"), "disjointgroup", "disjoint"),
    (Latin, "latinsquare quasigroup qwh", ""),
    (Cages, "sumdoku sumoku addoku samunamupure", "killer"),
    (Regions, "nonomino squiggly", "jigsaw irregular"),
    (Samurai, "gattai", "samurai"),
    (
        Unread,
        "kropki renban nabner futoshiki kenken kendoku calcudoku mathdoku kakuro suguru hitori \
         hidato numbrix binairo takuzu nonogram str8ts sujiken girandola twodoku tridoku \
         kingsmove knightsmove littlekiller centerdot centredot antiqueen antibishop skyscrapersudoku oddsudoku \
         evensudoku sumsudoku starsudoku chesssudoku colorsudoku coloursudoku offsetsudoku \
         crosssudoku flowersudoku twinsudoku magicsudoku variantsudoku sudokuvariant",
        "xv xsum thermo thermometer arrow sandwich skyscrapers consecutive greaterthan inequality \
         comparison oddeven evenodd parity whisper germanwhisper palindrome quadruple clone \
         fortress asterisk argyle antidiagonal miracle knight toroidal butterfly windmill \
         magicsquare betweenline extraregion entropic zipper frame rossini battenburg chaos",
    ),
];

/// Words that say nothing of the rules, so that a name among them is the whole of a title.
const FILLERS: &str = "a the of for no nr puzzle grid game board collection set pack sample example \
    test daily weekly today mini giant level very easy simple medium normal moderate intermediate \
    hard tough difficult expert evil extreme fiendish diabolical beginner master practice timed casual day monday tuesday \
    wednesday thursday friday saturday sunday";
/// With the fillers, all that it takes to state the classic rules.
const CLASSIC_WORDS: &str = "none default regular basic plain ordinary usual original rule apply \
    fill place put write enter in into with so such that and to from through each every all row \
    column box boxes block square cell digit number must contain appear appears exactly only once \
    one nine is are empty no without repeat repeating repeated duplicate twice";
/// A title with one of these speaks of a variant, but may not be one.
const HEDGES: &str = "not without unlike like than or see also try except";
/// Things that only a variant has, and those among them that are everyday words too.
const FEATURES: &str = "anti cage diagonal knight thermo thermometer arrow whisper sandwich \
    consecutive orthogonally inequalities";
const EVERYDAY_FEATURES: &str =
    "king adjacent shaded circle dot even odd parity extra greater magic";
/// They make a sentence about a feature into a rule. One about an everyday feature needs the first.
const DEMANDS: &str = "must cannot contain repeat sum add increase differ different distinct unique \
    once apart apply also";
/// A longer text is a remark about a variant, rather than its title.
const MAX_TITLE_WORDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    /// With whether it means nothing else.
    Name(Meaning, bool),
    Sudoku,
    Filler,
    Other,
}

static TOKENS: LazyLock<HashMap<&str, Token>> = LazyLock::new(|| {
    let all = |words: &'static str, token| words.split_whitespace().map(move |word| (word, token));
    let names = NAMES.iter().flat_map(|&(meaning, distinct, everyday)| {
        all(distinct, Token::Name(meaning, true)).chain(all(everyday, Token::Name(meaning, false)))
    });
    let techniques = all("xwing xchain xcycle", Token::Other);
    let others = all(FILLERS, Token::Filler).chain([("sudoku", Token::Sudoku)]);
    names.chain(techniques).chain(others).collect()
});

/// In lowercase, and apart even where they were run together, as in `killerCages` or `SudokuX`.
pub fn words(text: &str) -> Vec<String> {
    let (mut apart, mut last) = (String::with_capacity(text.len()), ' ');
    for symbol in text.chars() {
        apart.extend((symbol.is_uppercase() && last.is_lowercase()).then_some(' '));
        apart.extend(symbol.to_lowercase());
        last = symbol;
    }
    let apart = apart.replace("sudokus", "sudoku").replace("sudoku", " sudoku ");
    let words = apart.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether a word, or its singular, is in a list of them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word || Some(known) == word.strip_suffix('s'))
}

fn token(word: &str) -> Option<Token> {
    TOKENS.get(word).or_else(|| TOKENS.get(word.strip_suffix('s')?)).copied()
}

/// Each with the first of its words.
fn tokens(words: &[String]) -> Vec<(Token, &str)> {
    let is_number = |word: &str| word.contains(|symbol: char| symbol.is_ascii_digit());
    let is_about_symmetry = words.iter().any(|word| word.contains("symmetr"));
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(word) = words.get(at) {
        let next = words.get(at + 1);
        let joined = next.and_then(|next| token(&format!("{word}{next}")));
        let is_times = at > 0 && is_number(&words[at - 1]) && next.is_some_and(|it| is_number(it));
        let found = match joined.or_else(|| token(word)) {
            Some(Token::Name(DIAGONALS, _)) if word == "x" && is_times => Token::Filler,
            Some(Token::Name(..)) if word.contains("diag") && is_about_symmetry => Token::Other,
            Some(Token::Name(Cages, false))
                if next.is_some_and(|it| is_among(it, "level difficulty")) =>
            {
                Token::Other
            }
            None if is_number(word) => Token::Filler,
            found => found.unwrap_or(Token::Other),
        };
        tokens.push((found, word.as_str()));
        at += 1 + usize::from(joined.is_some());
    }
    tokens
}

fn names<'a>(tokens: &'a [(Token, &str)]) -> impl Iterator<Item = Meaning> + 'a {
    tokens.iter().filter_map(|token| if let Token::Name(it, _) = token.0 { Some(it) } else { None })
}

/// The words of a title, less its links and the name after `by`.
fn own_words(title: &str) -> Vec<String> {
    let linkless: Vec<&str> = title.split_whitespace().filter(|it| !it.contains("://")).collect();
    let clauses = linkless.join(" ").replace(" - ", ",");
    let own = |clause| words(clause).into_iter().take_while(|word| word != "by");
    clauses.split([',', ':', '|', '(']).flat_map(own).collect()
}

/// What a title or a note says of the rules. An everyday word is sure beside `Sudoku`. It is in
/// doubt alone, anywhere else with `Sudoku`, or before a number or `puzzle`.
pub fn in_title(text: &str) -> Vec<Meaning> {
    let words = own_words(text);
    let (tokens, has) = (tokens(&words), |list| words.iter().any(|word| is_among(word, list)));
    if tokens.iter().all(|token| matches!(token.0, Token::Filler | Token::Sudoku)) {
        return Vec::new();
    }
    let is_sure = |run: &&[(Token, &str)]| {
        run.iter().any(|token| matches!(token.0, Token::Sudoku | Token::Name(_, true)))
    };
    let others = tokens.iter().filter(|token| token.0 == Token::Other).count();
    let is_break =
        |token: &(Token, &str)| others > 0 && matches!(token.0, Token::Filler | Token::Other);
    let sure = tokens.split(is_break).filter(is_sure).flat_map(names).count();
    let is_headed = |pair: &[(Token, &str)]| {
        matches!(pair[0].0, Token::Name(..))
            && (pair[1].1.starts_with(char::is_numeric) || is_among(pair[1].1, "puzzle grid no"))
    };
    let counts = is_sure(&&tokens[..])
        || (others == 0 && (words != ["x"] || text.trim().len() == 1))
        || tokens.windows(2).any(is_headed)
        || words.iter().any(|word| word == "diagonals");
    let found: Vec<Meaning> = names(&tokens).filter(|_| counts).collect();
    if found.iter().all(|&meaning| meaning == Classic) {
        let is_rule = (has(FEATURES) && has(DEMANDS)) || (has(EVERYDAY_FEATURES) && has("must"));
        return if is_rule { vec![Unread] } else { found };
    }
    let is_doubtful =
        sure < found.len() || has(HEDGES) || found.contains(&Classic) || others > MAX_TITLE_WORDS;
    found.into_iter().map(|meaning| if is_doubtful { meaning.doubted() } else { meaning }).collect()
}

/// What a text that is known to state the rules says. Every word must be understood.
pub fn in_statement(text: &str) -> Vec<Meaning> {
    let words = words(text);
    let tokens = tokens(&words);
    let is_known =
        |&(token, word): &(Token, &str)| token != Token::Other || is_among(word, CLASSIC_WORDS);
    let takes_away = |pair: &[String]| {
        is_among(&pair[0], "no without")
            && !is_among(&pair[1], "repeat repeating repeated duplicate digit number")
    };
    match tokens.iter().all(is_known) && !words.windows(2).any(takes_away) {
        true => names(&tokens).collect(),
        false => vec![Unread],
    }
}

/// Every name in a key or an address, where words are not chosen for their sound.
pub fn in_key(words: &[String]) -> Vec<Meaning> {
    names(&tokens(words)).collect()
}

pub fn is_feature(word: &str) -> bool {
    is_among(word, FEATURES) || is_among(word, EVERYDAY_FEATURES)
}

/// For a text under a key that is not known, where any name may be meant.
pub fn mentions_variant(text: &str) -> bool {
    let words = words(text);
    in_key(&words).iter().any(|&meaning| meaning != Classic)
        || words.iter().any(|word| is_among(word, FEATURES) || word == "must")
}

/// Whether the text is only a difficulty, a day or the like.
pub fn says_nothing(text: &str) -> bool {
    tokens(&words(text)).iter().all(|token| matches!(token.0, Token::Filler | Token::Sudoku))
}

impl Meaning {
    /// A name that calls for clues is borne out by them or refused, so it needs no doubt.
    pub fn doubted(self) -> Self {
        if matches!(self, Calls(_) | Latin) { Self::Unclear } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_names_a_variant_only_where_it_is_meant_to() {
        for title in ["Sudoku X", "X-Sudoku #12 (hard)", "SudokuX", "Diagonal Sudoku by Ann Killer"]
        {
            assert_eq!(in_title(title), [DIAGONALS], "{title}");
        }
        for title in
            ["Diagonal", "This is not a Sudoku X", "Sudoku with diagonals", "Times Sudoku #5 - X"]
        {
            assert_eq!(in_title(title), [Meaning::Unclear], "{title}");
        }
        for title in ["Thermo Sudoku", "Kropki 5", "Digits must not repeat on a diagonal."] {
            assert_eq!(in_title(title), [Unread], "{title}");
        }
        for title in [
            "Sudoku 9 x 9",
            "Sudoku X-Wing practice",
            "Sudoku: diagonal symmetry",
            "Skyscraper",
            "This one was a killer",
            "Samurai Jack's favourite",
            "From https://example.org/killer-sudoku/",
            "Each row, column and box must contain 1 to 9.",
        ] {
            assert_eq!(in_title(title), [], "{title}");
        }
    }
}
