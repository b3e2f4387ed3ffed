use super::*;
use crate::testing::{Square, for_each_seed, random_colouring};

fn compile(network: Network) -> Compiled {
    Compiled::new(Arc::new(network)).unwrap()
}

/// One all-different constraint on variables with these bounds.
fn all_different(bounds: &[(i64, i64)]) -> Compiled {
    let mut network = Network::new();
    let declare = |&(low, high): &(i64, i64)| network.variable("v", low..=high).unwrap();
    let vars: Vec<Var> = bounds.iter().map(declare).collect();
    network.distinct(&vars).unwrap();
    compile(network)
}

#[test]
fn houses_and_intersections_are_found_from_bare_pairs() {
    let square = Square::boxed(3, 3);
    let compiled = compile(square.as_pairs().network());
    assert_eq!(compiled.network.constraints().len(), 810);

    let cells = |house: &Clique| house.members.iter().map(|var| var.index()).collect();
    let mut houses: Vec<Vec<usize>> = compiled.houses().map(cells).collect();
    let mut expected = square.groups;
    houses.sort();
    expected.sort();
    assert_eq!((houses.len(), compiled.cliques.len()), (27, 27));
    assert_eq!(houses, expected);
    assert_eq!(compiled.intersections.len(), 54);
    assert!(compiled.intersections.iter().all(|crossing| crossing.shared == 3));
}

#[test]
fn rows_and_columns_alone_have_no_intersections() {
    let compiled = compile(Square::latin(7).as_pairs().network());
    assert_eq!((compiled.houses().count(), compiled.intersections.len()), (14, 0));
}

#[test]
fn boxes_make_a_band_for_each_row_and_column_of_them() {
    for (height, width) in [(2, 2), (2, 3), (3, 3), (3, 4), (5, 3)] {
        let (compiled, side) = (compile(Square::boxed(height, width).network()), height * width);
        let (bands, loose) = compiled.bands(side);
        assert_eq!((bands.len(), loose.len()), (height + width, 0), "{height}x{width}");
        for band in bands {
            let mut members = band.members(&compiled.cliques);
            members.sort();
            members.dedup();
            assert_eq!(members.len(), band.sides[0].len() * side);
        }
    }
}

#[test]
fn a_diagonal_meets_its_boxes_in_no_band() {
    let diagonal = (0..9).map(|step| step * 10).collect();
    let (bands, loose) = compile(Square::boxed(3, 3).with([diagonal]).network()).bands(9);
    assert_eq!((bands.len(), loose.len()), (6, 3));
}

#[test]
fn a_clique_with_a_value_to_spare_is_no_house() {
    assert_eq!(all_different(&[(1, 2), (1, 3), (2, 3)]).houses().count(), 1);
    assert_eq!(all_different(&[(1, 2), (1, 3), (2, 4)]).houses().count(), 0);
}

#[test]
fn peers_share_a_frame_unless_they_lie_far_apart() {
    let near = all_different(&[(-5, 3), (60, 70)]);
    assert_eq!(near.frames, [Frame::bits(-5, 76, true); 2]);

    let far = all_different(&[(1, 3), (1 << 40, (1 << 40) + 2)]);
    assert_eq!(far.frames, [1, 1 << 40].map(|base| Frame::bits(base, 3, false)));
    assert_eq!((far.cliques.len(), far.peers.shifted.len()), (0, 1));
}

#[test]
fn cliques_cover_every_edge_and_invent_none() {
    for_each_seed(500, |random| {
        let compiled = compile(random_colouring(random));
        let Compiled { network, frames, .. } = &compiled;
        let scopes: Vec<_> = network.constraints().iter().map(|c| c.relation.scope()).collect();
        for (a, b) in network.vars().flat_map(|a| network.vars().map(move |b| (a, b))) {
            let is_edge = a != b && scopes.iter().any(|s| s.contains(&a) && s.contains(&b));
            assert_eq!(compiled.must_differ(a, b), is_edge && frames[a.index()].aligned);
        }
    });
}

#[test]
fn too_many_candidates_are_refused() {
    let mut network = Network::new();
    for _ in 0..300 {
        network.variable("wide", 1..=1_000_000).unwrap();
    }
    assert!(Compiled::new(Arc::new(network.clone())).is_ok(), "intervals take no bits");
    network.distinct(&Vec::from_iter(network.vars())).unwrap();
    assert!(Compiled::new(Arc::new(network)).unwrap_err().to_string().contains("past the limit"));
}

#[test]
fn an_interval_among_peers_leaves_the_others_their_house() {
    let mut network = Network::new();
    let narrow = ["a", "b", "c"].map(|name| network.variable(name, 1..=3).unwrap());
    let wide = network.variable("wide", 1..=1 << 40).unwrap();
    network.distinct(&narrow).unwrap();
    network.distinct(&[&narrow[..], &[wide]].concat()).unwrap();
    let compiled = Compiled::new(Arc::new(network)).unwrap();
    assert!(compiled.is_interval(wide) && !compiled.has_only_all_different);
    assert_eq!(Vec::from_iter(compiled.houses().map(|house| &house.members[..])), [narrow]);
    assert_eq!(compiled.relations().count(), 1);
}
