//! Imports run one way: down the table at the top of `lib.rs`.

use regex::Regex;

use crate::support::repository;

#[test]
fn each_module_imports_only_from_those_listed_before_it_and_none_prints() {
    let root = repository().join("src-tauri/core/src");
    let found = |pattern: &str, text: &str| -> Vec<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].into()).collect()
    };
    let lib = std::fs::read_to_string(root.join("lib.rs")).unwrap();
    let layers = found(r"//! \| \[`(\w+)`\]", &lib);
    let mut listed = layers.clone();
    listed.sort();
    assert_eq!(listed, found(r"(?m)^pub mod (\w+);", &lib));
    // What the crate's root gives a short name to counts as its module.
    let short = Regex::new(r"(?m)^pub use (\w+)::(\w+);").unwrap();
    let short: Vec<[&str; 2]> = short.captures_iter(&lib).map(|found| found.extract().1).collect();
    let rank = |name: &str| {
        let module = short.iter().find(|[_, short]| *short == name).map_or(name, |[module, _]| module);
        layers.iter().position(|layer| layer == module)
    };

    let (paths, prints) =
        (Regex::new(r"\bcrate::(\{[^;]*|\w+)").unwrap(), Regex::new(r"\b(e?print(ln)?|dbg)!").unwrap());
    let (mut faults, mut imports) = (Vec::new(), 0);
    for file in walkdir::WalkDir::new(&root).into_iter().flatten().filter(|file| file.file_type().is_file()) {
        let name = memtend_core::disk::relative(file.path(), &root);
        let Some(own) = rank(name.split(['/', '.']).next().unwrap()) else { continue };
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code: String =
            text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        faults.extend(
            prints.is_match(code.split("#[cfg(test)]").next().unwrap()).then(|| format!("{name} prints")),
        );
        for path in paths.captures_iter(&code) {
            for word in path.get(1).unwrap().as_str().split(|c: char| !c.is_alphanumeric() && c != '_') {
                imports += 1;
                faults.extend((rank(word) > Some(own)).then(|| format!("{name} imports {word}")));
            }
        }
    }
    assert!(imports > 500);
    assert_eq!(faults, [""; 0]);
}
