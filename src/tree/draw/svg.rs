use std::fmt::{self, Formatter};

use super::layout::{
    LABEL_SIZE, LINE_HEIGHT, Layout, MARGIN, NOTE_SIZE, SHAPE_HEIGHT, VALUE_SIZE, heading_height,
    shape_width, text_width,
};
use super::{
    CUT, FAINT, INK, LINE, MUTED, colours, edge_text, is_cut, kind_name, omitted_text, value_text,
    window_text,
};
use crate::Game;
use crate::tree::{Bound, Node, NodeKind};

const KEY_WIDTH: f64 = 520.0;
const KEY_HEIGHT: f64 = 56.0;
const DASHES: &str = r#" stroke-dasharray="4 3""#;

type Point = (f64, f64);

pub(in crate::tree) struct Svg<'t, G: Game>(pub(in crate::tree) &'t [Node<G>]);

impl<G: Game> fmt::Display for Svg<'_, G> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let nodes = self.0;
        let layout = Layout::new(nodes);
        let (width, height) = (layout.width.max(KEY_WIDTH).ceil(), layout.height + KEY_HEIGHT);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height:.0}" viewBox="0 0 {width} {height:.0}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>A searched game tree</title>")?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        let indent = (width - layout.width) / 2.0;
        let top_of = |index: usize| (indent + layout.xs[index], layout.ys[nodes[index].height]);
        let edges = nodes.iter().enumerate().filter_map(|(index, node)| {
            let (from, to) = (top_of(node.parent()?), top_of(index));
            Some((node, (from.0, from.1 + SHAPE_HEIGHT), (to.0, to.1 - heading_height(node))))
        });
        for (node, from, to) in edges.clone() {
            write_edge(f, from, to, node.is_on_line, node.is_pruned())?;
        }
        // After all the edges, so that none runs over a label.
        for (node, from, to) in edges {
            if is_cut(nodes, node) {
                write_cut(f, from, to)?;
            }
            write_edge_label(f, between(from, to, 0.76), &edge_text(node))?;
        }
        for (index, node) in nodes.iter().enumerate() {
            writeln!(f, r#"<g id="n{index}">"#)?;
            write_node(f, top_of(index), node)?;
            writeln!(f, "</g>")?;
        }
        write_key(f, layout.height, nodes)?;
        writeln!(f, "</svg>")
    }
}

fn write_node<G: Game>(f: &mut Formatter<'_>, (x, y): Point, node: &Node<G>) -> fmt::Result {
    let ink = if node.is_pruned() { FAINT } else { INK };
    let mut baseline = y - heading_height(node) - 2.0;
    let columns = node.label.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    for line in node.label.lines() {
        baseline += LINE_HEIGHT;
        // Padded, so that the rows of a board stay aligned.
        write_text(f, (x, baseline), &format!("{line:columns$}"), LABEL_SIZE, ink)?;
    }
    write_text(f, (x, baseline + LINE_HEIGHT - 1.0), &window_text(node), NOTE_SIZE, MUTED)?;
    write_shape(f, (x, y), (shape_width(node), SHAPE_HEIGHT), node.kind, node.is_pruned())?;
    write_text(f, (x, y + 20.0), &value_text(node), VALUE_SIZE, ink)?;
    write_text(f, (x, y + SHAPE_HEIGHT + 13.0), &omitted_text(node), NOTE_SIZE, MUTED)
}

/// MAX narrows upwards and MIN downwards, like the textbooks' triangles.
fn write_shape(
    f: &mut Formatter<'_>,
    (x, top): Point,
    (width, height): (f64, f64),
    kind: NodeKind,
    is_pruned: bool,
) -> fmt::Result {
    let (left, right, bottom) = (x - width / 2.0, x + width / 2.0, top + height);
    if let NodeKind::Max | NodeKind::Min = kind {
        let (narrow, wide) = if kind == NodeKind::Max { (top, bottom) } else { (bottom, top) };
        let (inner_left, inner_right) = (left + height * 0.4, right - height * 0.4);
        write!(
            f,
            r#"<path d="M{left:.1} {wide:.1}H{right:.1}L{inner_right:.1} {narrow:.1}H{inner_left:.1}Z" stroke-linejoin="round""#
        )?;
    } else {
        let radius = if kind == NodeKind::Chance { height / 2.0 } else { 3.0 };
        write!(
            f,
            r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" rx="{radius}""#
        )?;
    }
    let (fill, outline) = colours(kind, is_pruned);
    let dashes = if is_pruned { DASHES } else { "" };
    writeln!(f, r#" fill="{fill}" stroke="{outline}" stroke-width="1.5"{dashes}/>"#)
}

fn write_edge(
    f: &mut Formatter<'_>,
    from: Point,
    to: Point,
    is_on_line: bool,
    is_pruned: bool,
) -> fmt::Result {
    match (is_on_line, is_pruned) {
        (true, _) => write_stroke(f, from, to, LINE, 3.5, ""),
        (_, true) => write_stroke(f, from, to, FAINT, 1.2, DASHES),
        _ => write_stroke(f, from, to, MUTED, 1.2, ""),
    }
}

/// Two strokes across an edge.
fn write_cut(f: &mut Formatter<'_>, from: Point, to: Point) -> fmt::Result {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt();
    let across = (-dy / length * 6.5, dx / length * 6.5);
    for shift in [-2.5, 2.5] {
        let (x, y) = between(from, to, 0.48 + shift / length);
        write_stroke(f, (x - across.0, y - across.1), (x + across.0, y + across.1), CUT, 2.0, "")?;
    }
    Ok(())
}

fn write_edge_label(f: &mut Formatter<'_>, (x, y): Point, label: &str) -> fmt::Result {
    if label.is_empty() {
        return Ok(());
    }
    let width = text_width(label, NOTE_SIZE) + 6.0;
    let (left, top) = (x - width / 2.0, y - 7.0);
    writeln!(
        f,
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="14" rx="7" fill="white"/>"#
    )?;
    write_text(f, (x, y + 4.0), label, NOTE_SIZE, INK)
}

/// Explains the marks that the drawing uses.
fn write_key<G: Game>(f: &mut Formatter<'_>, top: f64, nodes: &[Node<G>]) -> fmt::Result {
    let caption = |f: &mut Formatter<'_>, (left, y): Point, words: &str| {
        let width = text_width(words, NOTE_SIZE);
        write_text(f, (left + width / 2.0, y), words, NOTE_SIZE, MUTED)?;
        Ok(left + width + 16.0)
    };
    let (mut x, middle) = (MARGIN, top + 12.0);
    for kind in [NodeKind::Max, NodeKind::Min, NodeKind::Chance, NodeKind::Leaf] {
        if nodes.iter().any(|node| node.kind == kind) {
            write_shape(f, (x + 11.0, middle - 7.0), (22.0, 14.0), kind, false)?;
            x = caption(f, (x + 27.0, middle + 4.0), kind_name(kind))?;
        }
    }
    write_edge(f, (x, middle), (x + 22.0, middle), true, false)?;
    x = caption(f, (x + 29.0, middle + 4.0), "best line")?;
    if nodes.iter().any(Node::is_pruned) {
        write_edge(f, (x, middle), (x + 26.0, middle), false, true)?;
        write_cut(f, (x, middle), (x + 26.0, middle))?;
        caption(f, (x + 31.0, middle + 4.0), "pruned")?;
    }
    x = MARGIN;
    if nodes[0].window.is_some() {
        x = caption(f, (x, middle + 27.0), "α β: on entry → on leaving")?;
    }
    if nodes.iter().any(|node| node.bound != Bound::Exact) {
        caption(f, (x, middle + 27.0), "≤ ≥: only a bound")?;
    }
    Ok(())
}

fn write_stroke(
    f: &mut Formatter<'_>,
    (x1, y1): Point,
    (x2, y2): Point,
    colour: &str,
    width: f64,
    dashes: &str,
) -> fmt::Result {
    writeln!(
        f,
        r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width}"{dashes}/>"#
    )
}

/// The one place where users' text enters the document.
fn write_text(
    f: &mut Formatter<'_>,
    (x, y): Point,
    text: &str,
    size: f64,
    ink: &str,
) -> fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{ink}" xml:space="preserve">{text}</text>"#
    )
}

fn between(from: Point, to: Point, fraction: f64) -> Point {
    (from.0 + (to.0 - from.0) * fraction, from.1 + (to.1 - from.1) * fraction)
}
