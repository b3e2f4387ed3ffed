//! Files that are easy to misread.

use crate::program::run;

#[test]
fn each_has_its_counts_or_its_error() {
    let listed = include_str!("../readings/expected.tsv").lines().skip(1);
    for row in listed.map(|line| line.split('\t').collect::<Vec<_>>()) {
        let counted = run(&format!("count tests/cli/readings/{}", row[0]), "");
        match row[1] {
            "error" => counted.exits(2).prints(&["error"]).remarks(row[2]),
            counts => counted.exits(0).prints(&counts.split(' ').collect::<Vec<_>>()),
        };
    }
}
