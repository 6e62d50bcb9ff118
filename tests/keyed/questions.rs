//! Queries, boards and diagrams for a user's game, with no code of the author's.

use crate::plain::{reachable, selected, with_reachable};
use crate::quixo::QUIXO;
use crate::solved;
use backsolve::{Boards, Query, Report, Table, UNWATCHED, Value, diagram};

#[test]
fn a_board_game_answers_every_question_that_applies() {
    let (prober, _tables) = solved(QUIXO.game("quixo-3").unwrap());
    let table = Table::from(prober);
    let reached = selected(&table, &with_reachable());
    assert!(reached == reachable(&table) && reached.len() as u64 > 8 * table.coverage().positions);

    let zugzwang = Query { zugzwang: true, ..Query::default() };
    let refusal = table.select(&zugzwang, UNWATCHED).err().unwrap().to_string();
    assert!(refusal.contains("only the positions that play reaches"), "{refusal}");

    let boards = Boards::of(&table).unwrap();
    let actions = boards.actions().unwrap();
    let [mut legal, mut keeps] = [(); 2].map(|()| vec![false; actions.len()]);
    let (value, _) = boards.masks(&table.start(), &mut legal, &mut keeps).unwrap();
    assert_eq!((value, legal), (Value::win(7), vec![true; 20]));

    let mut report: Report<_> = table.probe(&table.start()).unwrap().into();
    report.moves[0].name = "<a&b>".into();
    let svg = diagram::svg(&table.picture(&report.position).unwrap(), &report.moves).unwrap();
    assert_eq!(svg.matches("<title>").count(), 19);
    assert!(svg.contains("&lt;a&amp;b&gt;: win in 7 plies"));
}

#[test]
fn chunks_of_any_size_cover_the_selection() {
    let (prober, _tables) = solved(QUIXO.game("quixo-3").unwrap());
    let selection = Table::from(prober).select(&Query::default(), UNWATCHED).unwrap();
    for size in [0, 1, 1000, u64::MAX] {
        assert!(selection.chunks(size).flatten().eq(0..2219), "{size}");
    }
}
