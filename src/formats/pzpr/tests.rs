use rand::{RngExt, SeedableRng};

use super::codes::{Body, Code};
use super::read;
use crate::testing::{Random, pick};

#[test]
fn each_code_reads_what_it_writes() {
    let codes: [(Code, &[&str]); 10] = [
        (Code::Number, &["0", "15", "16", "255", "256", "4096", "9000", "?"]),
        (Code::Small("#"), &["0", "4", "#"]),
        (Code::Arrow(false), &["0^", "15v", "16<", "300>", "?"]),
        (Code::Arrow(true), &["^", "2<"]),
        (Code::Packed(&["w", "b"], 3), &["w", "b"]),
        (Code::Runs, &["0", "8", "?", "1,5", "?,?", "1,?,3", "1,1,1,1", "1,?,1,1"]),
        (Code::Maze, &["S", "G", "o", "t"]),
        (Code::Dots, &["o", "o*"]),
        (Code::Bends, &["o", "3", "17", "^", ">", "?"]),
        (Code::Totals, &["#", "\\3", "45\\", "19\\20"]),
    ];
    let random = &mut Random::seed_from_u64(0);
    for (code, words) in codes.into_iter().cycle().take(1000) {
        let (len, density) = (random.random_range(1..80), pick(random, &[0.02, 0.3, 1.0]));
        let word =
            |_| if random.random_bool(density) { pick(random, words) } else { "." }.to_owned();
        let words = Vec::from_iter((0..len).map(word));
        let text = code.write(&words).unwrap();
        let mut body = Body(&text);
        assert_eq!((code.read(&mut body, len), body.0), (Some(words), ""), "{text}");
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (query, cause) in [
        ("lohkous/2/2/j", "genre `lohkous`"),
        ("slither/f/2/2/j", "the loop visits every corner"),
        ("slither/v:/2/2/j", "variant rules"),
        ("slither/q/2/2/j", "the variant `q`"),
        ("slither/2/2/g", "cut short"),
        ("slither/2/2/jj", "`j` after the board"),
        ("slither/2/2/é", "from `é` on"),
        ("slither/2/0/", "from 1 to 300"),
        ("sudoku/5/5/", "cannot be 5x5"),
    ] {
        let error = read(query, false).unwrap_err();
        assert!(error.contains(cause), "{query}: {error}");
    }
    assert_eq!(read("slither/f/2/2/j", true).unwrap().1.len(), 1);
}

#[test]
fn a_link_may_be_spelt_in_several_ways() {
    let plain = read("mashu/3/2/39", false).unwrap().0;
    assert!(plain.contains(". w .\n  w . ."), "{plain}");
    for query in
        ["masyu_edit/3/2/39/", "type=editor&pearl/3/2/39&utm_source=x", "mashu%2F3%2F2%2F39#top"]
    {
        assert_eq!(read(query, false).unwrap().0, plain, "{query}");
    }
}
