//! Prints the public items in the rustdoc JSON file that it is given: a paragraph for each type,
//! trait or function, with the standard traits of a type on one line.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use regex_lite::Regex;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("give the path of a rustdoc JSON file")?;
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder.omit_auto_trait_impls(true).build()?;

    let std_path = Regex::new(r"(core|alloc|std)(::[a-z_0-9]+)+::")?;
    let our_item = Regex::new(r"plywise::((?:[a-z_0-9]+::)*\w+)")?;
    let in_prelude = Regex::new(r"^pub \w+ plywise::prelude::(\w+)(?:[<( ]|: |$)")?;
    let standard = Regex::new(
        r"^impl(<.*>)? (Clone|Copy|Debug|Default|Display|Eq|Error|Hash|Ord|PartialEq|PartialOrd) for",
    )?;

    let mut paragraphs = BTreeMap::<String, Paragraph>::new();
    let (mut prelude, mut trait_impls) = (BTreeSet::new(), HashSet::new());
    for item in api.items() {
        // The library leaves out the colon of a bound on an associated type.
        let line =
            item.to_string().replace("Itemcore", "Item: core").replace("Movecore", "Move: core");
        let line = std_path.replace_all(&line, "").replace("<G as plywise::Game>", "G");
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        // A trait says what its methods are.
        let is_implied = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        prelude.extend(in_prelude.captures(&line).map(|found| found[1].to_owned()));
        if is_implied || line.contains("::prelude::") || line.contains("StructuralPartialEq") {
            continue;
        }

        let from = if line.starts_with("impl") { subject_of_impl(&line) } else { &line };
        let subject = our_item.captures(from).or_else(|| our_item.captures(&line));
        let paragraph = paragraphs.entry(subject.map_or("".into(), |it| it[1].into())).or_default();
        let line = line.replace("plywise::", "");
        match standard.captures(&line) {
            // `_` stands for each of the traits, in the bounds too.
            Some(found) => {
                let form = Regex::new(&format!(r"([ <]){}\b", &found[2]))?;
                let (head, tail) = line.split_at(found[0].len());
                let (ty, bounds) = tail.split_at(tail.find(" where").unwrap_or(tail.len()));
                let form =
                    [&form.replace_all(head, "${1}_"), ty, &form.replace_all(bounds, "${1}_")];
                paragraph.traits.entry(form.concat()).or_default().insert(found[2].to_owned());
            }
            None if line.starts_with("impl ") && !line.contains(" for ") => {}
            None if paragraph.lines.contains(&line) => {}
            None => paragraph.lines.push(line),
        }
    }

    for Paragraph { mut lines, traits } in paragraphs.into_values() {
        lines.sort_by_key(|line| !is_declaration(line));
        lines.iter().for_each(|line| println!("{line}"));
        for (form, names) in traits {
            let names = Vec::from_iter(names).join(", ");
            println!("{}", form.replacen(" _ for", &format!(" {names} for"), 1));
        }
        println!();
    }
    println!("pub use prelude::{{{}}}", Vec::from_iter(prelude).join(", "));
    Ok(())
}

#[derive(Default)]
struct Paragraph {
    lines: Vec<String>,
    /// The standard traits, by the form of their `impl`.
    traits: BTreeMap<String, BTreeSet<String>>,
}

fn is_declaration(line: &str) -> bool {
    ["pub struct ", "pub enum ", "pub trait "].iter().any(|words| line.contains(words))
}

/// An `impl` from its type on, if that is one of ours, and otherwise from its trait on.
fn subject_of_impl(line: &str) -> &str {
    let head = line.split(" where ").next().unwrap_or(line);
    let (before, ty) = head.split_once(" for ").unwrap_or((head, ""));
    if ty.trim_start_matches("&'a ").trim_start_matches("mut ").starts_with("plywise::") {
        return ty;
    }
    before.rfind("> plywise::").map_or(before, |at| &before[at..])
}
