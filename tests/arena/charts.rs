//! SVG and CSV.

use plywise::Error;
use plywise::arena::{Chart, Results};
use plywise::prelude::*;
use roxmltree::{Document, Node};

use crate::toys::{Dice, Duel, Prize, Rule, nth};

const CHARTS: [Chart; 5] =
    [Chart::PointsPerGame, Chart::TimePerGame, Chart::PointsAgainstTime, Chart::Wins, Chart::Elo];

fn tagged<'a>(svg: &'a Document<'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(tag))
}

fn number(node: Node<'_, '_>, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// Where the tick with this label is, along `attribute`.
fn tick(svg: &Document<'_>, label: &str, attribute: &str) -> f64 {
    let found = tagged(svg, "text").find(|node| node.text().unwrap().trim() == label);
    number(found.expect(label), attribute)
}

fn prizes(points: &[i32]) -> Results {
    Prize::arena(points.to_vec()).contender("a", || nth(0), Limits::none()).run().unwrap()
}

/// Reads CSV by RFC 4180, where no cell holds a line break.
fn rows(csv: &str) -> Vec<Vec<String>> {
    let cells = |line: &str| {
        let mut is_quoted = false;
        let ends_cell = |c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        };
        let unquote = |cell: &str| match cell.strip_prefix('"') {
            Some(rest) => rest.strip_suffix('"').unwrap().replace("\"\"", "\""),
            None => cell.to_owned(),
        };
        line.split(ends_cell).map(unquote).collect()
    };
    let rows: Vec<Vec<_>> = csv.lines().map(cells).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    rows
}

fn cell<'a>(rows: &'a [Vec<String>], row: usize, heading: &str) -> &'a str {
    &rows[row][rows[0].iter().position(|it| it == heading).unwrap()]
}

#[test]
fn each_game_is_a_dot_at_its_points_on_a_linear_or_a_logarithmic_axis() {
    for points in [[-20, 0, 60, 40], [10, 100_000, 1000, 100]] {
        let text = prizes(&points).chart(Chart::PointsPerGame);
        let svg = Document::parse(&text).unwrap();
        let dots: Vec<_> = tagged(&svg, "circle").map(|dot| number(dot, "cx")).take(4).collect();
        assert_eq!(dots, points.map(|value| tick(&svg, &value.to_string(), "x")));
    }
}

#[test]
fn means_are_drawn_at_their_values() {
    let text = prizes(&[10, 20, 30, 20, 20]).chart(Chart::PointsAgainstTime);
    let svg = Document::parse(&text).unwrap();
    assert_eq!(number(tagged(&svg, "circle").next().unwrap(), "cy"), tick(&svg, "20", "y"));

    let text = Duel::scripted([1, 0, 2, 2, 5]).run().unwrap().chart(Chart::Elo);
    let svg = Document::parse(&text).unwrap();
    let (zero, unit) =
        (tick(&svg, "0", "x"), (tick(&svg, "200", "x") - tick(&svg, "0", "x")) / 200.0);
    let elos: Vec<_> =
        tagged(&svg, "circle").map(|dot| (number(dot, "cx") - zero) / unit).collect();
    assert!((elos[0] - 191.0).abs() < 3.0 && (elos[1] + 191.0).abs() < 3.0, "{elos:?}");
}

#[test]
fn bars_are_as_long_as_their_shares() {
    let text = Duel::scripted([1, 0, 2, 2, 5]).run().unwrap().chart(Chart::Wins);
    let svg = Document::parse(&text).unwrap();
    let full = tick(&svg, "100%", "x") - tick(&svg, "0%", "x");
    let games =
        tagged(&svg, "rect").skip(1).map(|bar| (20.0 * number(bar, "width") / full).round());
    assert_eq!(games.collect::<Vec<_>>(), [12.0, 6.0, 2.0, 2.0, 6.0, 12.0]);
}

#[test]
fn every_chart_of_an_extreme_run_stays_on_its_page() {
    let stop = Stop::new();
    stop.stop();
    let runs = [
        Dice::new(2).arena().stop(&stop).run().unwrap(),
        Duel::scripted([0, 0, 0, 0, 3]).run().unwrap(),
        prizes(&[0]),
        prizes(&[7, 7, 7]),
        prizes(&[i32::MIN, i32::MAX]),
        prizes(&[1, i32::MAX]),
        prizes(&(0..5000).collect::<Vec<_>>()),
    ];
    for (results, chart) in runs.iter().flat_map(|run| CHARTS.map(|chart| (run, chart))) {
        let text = results.chart(chart);
        let svg = Document::parse(&text).unwrap();
        assert!(!text.contains("NaN") && text.len() < 200_000);
        for (tag, attribute, side) in
            [("circle", "cx", "width"), ("circle", "cy", "height"), ("text", "x", "width")]
        {
            let page = 0.0..=number(svg.root_element(), side);
            assert!(tagged(&svg, tag).all(|node| page.contains(&number(node, attribute))));
        }
    }
}

#[test]
fn labels_stay_text() {
    let names = [
        ("<script>a&b</script>]]>", "<script>a&b</script>]]>", ""),
        ("a,\"b\"\r\n\u{1b}\u{ffff}", r#"a,"b"\r\n\u{1b}\u{ffff}"#, ""),
        ("=1+1", "=1+1", "'"),
        (" @SUM(A1)", " @SUM(A1)", "'"),
        ("-2", "-2", "'"),
        ("+棋", "+棋", "'"),
    ];
    let fails = || Rule(|_: &Prize| Err(Error::other("=cmd|x;=1")));
    let arena = Prize::arena([-5]).label("</svg><!--");
    let arena =
        names.iter().fold(arena, |arena, name| arena.contender(name.0, fails, Limits::none()));
    let results = arena.run().unwrap();

    for text in CHARTS.map(|chart| results.chart(chart)) {
        let svg = Document::parse(&text).unwrap();
        let texts: Vec<_> = tagged(&svg, "text").map(|node| node.text().unwrap().trim()).collect();
        assert!(names.iter().all(|name| texts.contains(&name.1.trim())), "{texts:?}");
        assert!(texts.contains(&"</svg><!--") && tagged(&svg, "script").count() == 0);
    }
    let (standings, games) = (rows(&results.standings_csv()), rows(&results.games_csv()));
    for (row, (_, shown, guard)) in (1..).zip(names) {
        assert_eq!(cell(&standings, row, "contender"), format!("{guard}{shown}"));
        assert_eq!(cell(&games, row, "contender"), format!("{guard}{shown}"));
        assert_eq!(cell(&games, row, "reason"), "'=cmd|x;'=1");
        assert_eq!(cell(&games, row, "points"), "-5", "a number stays a number");
    }
    assert!(!results.to_string().contains(['\r', '\u{1b}']));
}

#[test]
fn csv_holds_the_results() {
    let results = Duel::scripted([1, 0, 2, 2, 5]).run().unwrap();
    let (standings, games) = (rows(&results.standings_csv()), rows(&results.games_csv()));
    let headings = ["contender", "games", "wins", "draws", "losses", "score"];
    assert_eq!(headings.map(|it| cell(&standings, 2, it)), ["b", "20", "2", "6", "12", "0.25"]);
    assert!(cell(&standings, 2, "elo").starts_with("-190.8"));
    let won_by_a =
        |&row: &usize| ["contender", "verdict"].map(|it| cell(&games, row, it)) == ["a", "win"];
    assert_eq!((games.len(), (1..games.len()).filter(won_by_a).count()), (41, 12));

    let solo = rows(&prizes(&[1, 2, 6]).standings_csv());
    assert_eq!(
        ["elo", "mean_points", "median_points"].map(|it| cell(&solo, 1, it)),
        ["", "3", "2"]
    );
}
