//! What travels, and what two changes come to.

use std::collections::BTreeSet;

use super::*;

const SHOP: &str = "git@git.example:ada/shop.git";

#[test]
fn two_machines_with_memory_join_and_projects_pair_by_remote() {
    let remote = Remote::new();
    let laptop = remote
        .machine("laptop", &[(FACTS, &entries(&["[2026-01-01] Uses fish.", "[2026-01-02] Likes tea."]))]);
    let desktop = remote
        .machine("desktop", &[(FACTS, &entries(&["[2026-03-01] Uses fish.", "[2026-03-02] Has a cat."]))]);
    let here = laptop.project("code/shop", Some(SHOP));
    laptop.write(format!("{here}/deploy.md"), note("deploy", "Deploy on Tuesdays."));
    laptop.write(format!("{here}/MEMORY.md"), index(&["deploy"]));

    settle(&laptop, &desktop);
    let facts = entries(&["[2026-01-01] Uses fish.", "[2026-01-02] Likes tea.", "[2026-03-02] Has a cat."]);
    assert_eq!([laptop.read(FACTS), desktop.read(FACTS)], [facts.clone(), facts]);
    assert_eq!(desktop.sync().absent_projects, ["git.example+ada+shop"]);

    let there = desktop.project("work/the shop", Some("https://git.example/ada/shop"));
    settle(&desktop, &laptop);
    assert_eq!(desktop.files(&there), laptop.files(&here));
    assert!(!remote.history().contains(memtend_core::disk::name(&laptop.path(""))));
}

#[test]
fn what_one_machine_had_archived_stays_archived_when_they_join() {
    let files = [
        (FACTS, &*entries(&["[2026-01-01] Uses fish.", "[2026-01-02] Likes tea."])),
        (&in_notes("cat.md"), &note("cat", "Has a cat.")),
        (&in_notes("dog.md"), &note("dog", "Has a dog.")),
        (INDEX, &index(&["cat", "dog"])),
    ];
    for archiver in 0..2 {
        let remote = Remote::new();
        let machines = ["laptop", "desktop"].map(|name| remote.machine(name, &files));
        machines[archiver].act(|session| Action::Archive {
            items: targets([&find(session, Kind::Fact, "fish"), &find(session, Kind::Note, "cat")]),
        });
        let tidied = machines[archiver].files(".dsh");
        settle(&machines[0], &machines[1]);
        assert_eq!(machines.each_ref().map(|machine| machine.files(".dsh")), [tidied.clone(), tidied]);
    }
}

#[test]
fn a_project_with_no_remote_stays_until_it_is_paired() {
    let remote = Remote::new();
    let machines = [remote.machine("laptop", &[]), remote.machine("desktop", &[])];
    let notes = [machines[0].project("thesis", None), machines[1].project("writing/phd", None)];
    machines[0].write(format!("{}/plan.md", notes[0]), note("plan", "Chapter two is next."));
    assert_eq!(machines[0].sync().unpaired[0].name, "thesis");
    assert!(!remote.history().contains("Chapter"));

    for machine in &machines {
        let session = machine.open();
        let project = *session.catalog().survey().projects.keys().next().unwrap();
        session.pair_for_sync(project, "Thesis").unwrap();
    }
    settle(&machines[0], &machines[1]);
    assert_eq!(machines[1].files(&notes[1]), machines[0].files(&notes[0]));
}

#[test]
fn an_edit_follows_a_rename_and_nothing_deleted_comes_back() {
    let names = ["tea", "shell", "editor", "city"];
    let notes =
        names.map(|name| (in_notes(&format!("{name}.md")), note(name, &format!("All about the {name}."))));
    let mut files: Vec<(&str, &str)> = notes.iter().map(|(path, text)| (&**path, &**text)).collect();
    let listed = index(&names);
    files.push((INDEX, &listed));
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&files);
    let rename = |machine: &Machine, from: &str, to: &str| {
        machine.write(in_notes(&format!("{to}.md")), machine.read(in_notes(&format!("{from}.md"))));
        machine.remove(in_notes(&format!("{from}.md")));
        machine.change(INDEX, &format!("({from}.md)"), &format!("({to}.md)"));
    };

    rename(&laptop, "tea", "drinks");
    desktop.change(&in_notes("tea.md"), "All about", "More about");
    rename(&laptop, "shell", "terminal");
    rename(&desktop, "shell", "prompt");
    rename(&laptop, "editor", "tools");
    desktop.act(|session| Action::Delete { items: targets([&find(session, Kind::Note, "editor")]) });
    settle(&laptop, &desktop);

    let files = laptop.files(NOTES);
    assert_eq!(files, desktop.files(NOTES));
    assert_eq!(Vec::from_iter(files.keys()), ["MEMORY.md", "city.md", "drinks.md", "terminal.md"]);
    assert!(files["drinks.md"].contains("More about"));
    assert_eq!(files["MEMORY.md"].matches("](").count(), 3, "{}", files["MEMORY.md"]);
}

#[test]
fn an_entity_merges_by_its_observations() {
    let graph = |observations: &[&str]| {
        serde_json::json!({"type": "entity", "name": "Ada", "entityType": "person", "observations": observations})
            .to_string()
            + "\n"
    };
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(GRAPH, &graph(&["Lives in Oslo", "Rows"]))]);
    laptop.write(GRAPH, graph(&["Rows", "Bakes"]));
    desktop.write(GRAPH, graph(&["Lives in Oslo", "Rows", "Sings"]));
    settle(&laptop, &desktop);
    assert_eq!(laptop.read(GRAPH), graph(&["Rows", "Bakes", "Sings"]));
    assert_eq!(desktop.read(GRAPH), laptop.read(GRAPH));
}

#[test]
fn a_round_is_one_operation() {
    let remote = Remote::new();
    let (laptop, desktop) = remote.pair(&[(FACTS, "[2026-01-01] Uses fish.\n"), (INDEX, &index(&[]))]);
    let before = desktop.snapshot();
    laptop.append(FACTS, "§\n[2026-01-02] Likes tea.\n");
    laptop.write(in_notes("cat.md"), note("cat", "Has a cat."));
    laptop.sync();

    let report = desktop.sync();
    assert_eq!(report.received, 2);
    desktop.act(|_| undo(report.operation.unwrap()));
    desktop.assert_is(&before);
}

/// The plugin gives entries ids, and orders them in a way that never settles, so only the entries are compared.
#[test]
fn the_merges_of_memory_evolves_own_sync_come_out_the_same() {
    let said = |text: &str| -> BTreeSet<String> {
        let body = text.rsplit("-->").next().unwrap().replace('\r', "");
        let entries = body.split("\n§\n").map(str::trim).filter(|entry| !entry.is_empty() && *entry != "§");
        entries.map(|entry| if entry.starts_with("[id:") { &entry[14..] } else { entry }.into()).collect()
    };
    let mut compared = 0;
    for case in vectors("sync.jsonl").iter().filter(|case| case["outcome"] == "ok") {
        let remote = Remote::new();
        let machines = [remote.machine("laptop", &[]), remote.machine("desktop", &[])];
        let folders = machines.each_ref().map(|machine| {
            machine.project("shop", Some(SHOP));
            let key = memtend_core::text::sha1(machine.path("shop").to_str().unwrap(), 12);
            if case["fileset"] == "project" {
                format!(".dsh/memories/projects/{key}")
            } else {
                ".dsh/memories".into()
            }
        });
        let lay_out = |nth: usize, side: &str| {
            for (name, text) in case[side].as_object().into_iter().flatten() {
                machines[nth].write(format!("{}/{name}", folders[nth]), text.as_str().unwrap());
            }
            machines[nth].sync()
        };
        lay_out(0, "base");
        lay_out(1, "base");
        lay_out(1, "theirs");
        let report = lay_out(0, "ours");

        let name = &case["name"];
        assert_eq!(report.waiting, case["conflicts"].as_array().unwrap().len(), "{name}");
        if report.waiting == 0 && name != "daily/same-line-on-two-days" {
            let files = machines[0].files(&folders[0]);
            for (file, text) in case["after"].as_object().unwrap() {
                let ours = files.get(file).map_or("", String::as_str);
                assert_eq!(said(ours), said(text.as_str().unwrap()), "{name}: {file}");
                compared += 1;
            }
        }
    }
    assert!(compared > 10);
}

#[test]
fn a_description_reworded_along_with_the_losing_rename_is_kept() {
    let remote = Remote::new();
    let tea = note("tea", "Green, never black.");
    let (laptop, desktop) = remote.pair(&[(&in_notes("tea.md"), &tea)]);
    laptop.write(in_notes("drinks.md"), &tea);
    desktop.write(in_notes("brews.md"), tea.replace("About tea", "Only before noon"));
    for machine in [&laptop, &desktop] {
        machine.remove(in_notes("tea.md"));
    }
    settle(&laptop, &desktop);
    assert!(laptop.read(in_notes("brews.md")).contains("Only before noon"));
}
