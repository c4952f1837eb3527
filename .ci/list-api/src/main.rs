//! Prints the public items in the rustdoc JSON file that it is given, one a line.

use std::collections::HashSet;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("give the path of a rustdoc JSON file")?;
    let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
    let api = builder.omit_auto_trait_impls(true).build()?;
    let (mut printed, mut trait_impls) = (HashSet::new(), HashSet::new());
    for item in api.items() {
        let line = item.to_string();
        if line.starts_with("impl") && line.contains(" for ") {
            trait_impls.insert(item.id());
        }
        // A trait says what its methods are.
        let is_implied = line.starts_with("pub fn")
            && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_in_prelude = item.parent_id().is_some() && line.contains("plywise::prelude::");
        let name = line.split("prelude::").nth(1).and_then(|rest| rest.split(['<', '(', ' ']).next());
        let is_repeated = is_in_prelude && name.is_some_and(|name| name.contains("::"));
        if !is_implied && !is_repeated && printed.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}
