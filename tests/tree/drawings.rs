use plywise::games::tic_tac_toe::TicTacToe;
use plywise::tree::Tracer;
use plywise::{Limits, eval};
use roxmltree::{Document, Node};

use crate::{alpha_beta, tree};

const AWKWARD: &str = "</text><b>&amp;\"];\\N\u{1b}\0";

fn texts<'a>(parent: Node<'a, '_>) -> Vec<&'a str> {
    parent.descendants().filter(|node| node.has_tag_name("text")).filter_map(|n| n.text()).collect()
}

#[test]
fn text_shows_values_windows_and_cuts() {
    let expected = "\
MAX 5 *  α=-∞ β=∞
├─ 0: MIN 5 *  α=-∞ β=∞
│  ├─ 0: 7
│  └─ 1: 5 *
└─ 1: MIN ≤ 3  α=5 β=∞
   ├─ 0: 3
   ├─ 1: 8  (pruned)
   └─ 2: ?  (pruned)";
    assert_eq!(alpha_beta(&tree("((7,5),(3,8,?))")).to_string(), expected);
}

#[test]
fn alternate_text_shows_where_each_window_ended() {
    let text = format!("{:#}", alpha_beta(&tree("((7,5),(3,8),(9,6))")));
    let windows: Vec<_> = text.lines().filter_map(|line| Some(&line[line.find('α')?..])).collect();
    assert_eq!(windows, ["α=-∞→6 β=∞", "α=-∞ β=∞→5", "α=5 β=∞→3", "α=5 β=∞→6"]);
}

#[test]
fn svg_and_dot_hold_every_node() {
    let trace = alpha_beta(&tree("((7,5),(3,?))"));
    let svg = trace.to_svg();
    let svg = Document::parse(&svg).unwrap();
    let groups = svg.descendants().filter(|node| node.has_tag_name("g"));
    let shown: Vec<String> = groups.map(|group| texts(group).join("|")).collect();
    assert_eq!(shown, ["α=-∞→5 β=∞|5", "α=-∞ β=∞→5|5", "α=5 β=∞→3|≤ 3", "7", "5", "3", "?"]);

    let dot = trace.to_dot();
    let edges = |style| {
        let lines = dot.lines().filter(|line| line.contains("->") && line.contains(style));
        lines.map(|line| &line.trim()[..8]).collect::<Vec<_>>()
    };
    assert_eq!(edges("").len(), 6);
    assert_eq!(edges("dashed"), ["n2 -> n6"]);
    assert_eq!(edges("penwidth"), ["n0 -> n1", "n1 -> n4"]);
    assert!(dot.contains("n2 [label=\"≤ 3\\nα=5 β=∞→3\""));
}

#[test]
fn labels_stay_text() {
    let trace = alpha_beta(&tree("(1,2)"))
        .with_labels(|_, _| AWKWARD.to_owned())
        .with_move_labels(|_| AWKWARD.to_owned());
    let shown = "</text><b>&amp;\"];\\N\u{fffd}\u{fffd}";
    let svg = trace.to_svg();
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(texts(svg.root()).iter().filter(|&&text| text == shown).count(), 5);
    assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
    let dot = trace.to_dot().replace("label=\" ", "label=\"");
    assert_eq!(dot.matches(r#"label="</text><b>&amp;amp;\"];\\N"#).count(), 5);
    assert_eq!(trace.to_string().matches(shown).count(), 5);
}

#[test]
fn huge_labels_are_cut() {
    let huge = format!("{}\n", "é".repeat(1000)).repeat(1000);
    let trace = alpha_beta(&tree("(1)")).with_labels(|_, _| huge.clone());
    for drawing in [trace.to_string(), trace.to_dot(), trace.to_svg()] {
        assert_eq!(drawing.matches('é').count(), 2 * 11 * 39);
    }
}

#[test]
fn nodes_of_one_level_never_overlap() {
    let start: TicTacToe = "X.O.X....".parse().unwrap();
    let trace = Tracer::alpha_beta(eval::Blind).trace(&start, &Limits::none()).unwrap();
    let svg = trace.with_labels(|_, _| "0123456789".to_owned()).to_svg();
    let svg = Document::parse(&svg).unwrap();
    let number = |node: Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let labels = svg.descendants().filter(|n| n.is_element() && n.text() == Some("0123456789"));
    let places: Vec<_> = labels.map(|label| (number(label, "x"), number(label, "y"))).collect();
    assert!(places.len() > 100);
    // Ten characters of a 13-pixel monospaced font.
    let width = 78.0;
    for (index, (x, y)) in places.iter().enumerate() {
        assert!((width / 2.0..number(svg.root_element(), "width") - width / 2.0).contains(x));
        assert!(places[..index].iter().all(|(a, b)| (x - a).abs() > width || (y - b).abs() > 30.0));
    }
}

#[test]
fn the_deepest_tree_is_drawn() {
    let depth = 200;
    let trace = alpha_beta(&tree(&format!("{}1{}", "(".repeat(depth), ")".repeat(depth))));
    assert_eq!(trace.to_string().lines().count(), depth + 1);
    assert_eq!(trace.to_svg().matches("<g ").count(), depth + 1);
}
