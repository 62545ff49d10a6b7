use std::collections::BTreeMap;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};

use memtend_core::disk::lock::{Held, Lock, LockKind};
use serde_json::{Value, json};

use super::*;

type Files = Vec<(String, Vec<u8>)>;

fn unpacked(file: &Path) -> Files {
    let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(file).unwrap()));
    let read = |mut entry: tar::Entry<_>| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    };
    tar.entries().unwrap().map(Result::unwrap).map(read).collect()
}

/// Names are written as they are, which the library's own setter would refuse.
fn packed(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_backup_holds_memory_and_skills_and_nothing_private() {
    let home = with_shop();
    let skill = ".agents/skills/glaze";
    home.write(format!("{skill}/SKILL.md"), "---\nname: glaze\ndescription: Glazing\n---\n");
    let private = [
        ".dsh/.credentials.yaml",
        ".dsh/memories/plugin-state.json",
        ".claude/settings.json",
        &claude_file(home.path("code/shop"), "../talk.jsonl"),
        &format!("{skill}/.env"),
        &format!("{skill}/keys/deploy.pem"),
    ];
    private.iter().for_each(|path| home.write(path, "hunter2"));
    let (before, out) = (home.snapshot(), TestHome::empty());
    let done = home.open().back_up(&out.path("b.tgz"), false, false).unwrap();
    home.assert_is(&before);
    let files = unpacked(&done.path);
    assert_eq!((files.len(), done.skipped.len()), (1 + 9, 2));
    assert!(files.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains("hunter2")));
    let manifest: Value = serde_json::from_slice(&files[0].1).unwrap();
    assert_eq!(
        (&manifest["version"], &manifest["projects"][0]["remote"]),
        (&json!(1), &json!("git.example.com/ada/shop"))
    );
    assert_eq!(manifest["owners"], json!(["Claude Code", "Engramory", "Memory Evolve", "dsh"]));
    #[cfg(unix)]
    assert_eq!(memtend_core::disk::platform::mode(&done.path.metadata().unwrap()), 0o600);
    assert_eq!(home.open().back_up(&done.path, false, false).unwrap_err().code(), "exists");
}

#[test]
fn an_entry_that_an_agent_keeps_moving_is_saved_exactly_once() {
    let (archive, stop) = (".dsh/memories/MEMORY-archive.md", AtomicBool::new(false));
    let (home, out) = (TestHome::with(&[(FACTS, "Restless\n"), (archive, "\n")]), TestHome::empty());
    let lock = Lock { rank: 0, path: home.path(".dsh/memories/.memory.lock"), kind: LockKind::PidFile };
    let session = home.open();
    let counts = std::thread::scope(|scope| {
        scope.spawn(|| {
            for [from, to] in [[FACTS, archive], [archive, FACTS]]
                .iter()
                .cycle()
                .take_while(|_| !stop.load(Ordering::Relaxed))
            {
                let held = Held::take(&[lock.clone()].into()).unwrap();
                home.write(to, "Restless\n");
                std::thread::sleep(std::time::Duration::from_millis(2));
                home.write(from, "\n");
                drop(held);
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        });
        let count = |_| {
            let files = unpacked(&session.back_up(&out.path("b.tgz"), true, false).ok()?.path);
            Some(files.iter().filter(|(_, bytes)| bytes == b"Restless\n").count())
        };
        let counts: Vec<_> = (0..15).map(count).collect();
        stop.store(true, Ordering::Relaxed);
        counts
    });
    assert_eq!(counts, [Some(1); 15]);
}

#[test]
fn a_bad_archive_is_refused_before_anything_is_written() {
    let (from, out) =
        (TestHome::with(&[(FACTS, "A fact\n"), (&format!("{NOTES}/a.md"), "A note")]), TestHome::empty());
    let good = from.open().back_up(&out.path("good"), false, false).unwrap().path;
    let (bytes, files) = (std::fs::read(&good).unwrap(), unpacked(&good));
    let changed = |change: &dyn Fn(&mut Value, &mut Files)| {
        let (mut manifest, mut files) = (serde_json::from_slice(&files[0].1).unwrap(), files.clone());
        change(&mut manifest, &mut files);
        files[0].1 = manifest.to_string().into();
        packed(&files)
    };
    let renamed = |store: usize, name: &'static str| {
        changed(&|manifest, files| {
            manifest["stores"][store]["files"][0]["name"] = name.into();
            files[1 + store].0 = format!("{}/{name}", manifest["stores"][store]["folder"].as_str().unwrap());
        })
    };
    let mut cases = vec![
        ("foreign", b"plain text".to_vec()),
        ("foreign", packed(&files[1..])),
        ("newer", changed(&|manifest, _| manifest["version"] = 2.into())),
        ("damaged", packed(&files[..2])),
        ("damaged", changed(&|_, files| files[1].1[0] ^= 1)),
        ("damaged", changed(&|_, files| files[1].1 = vec![0; 1 << 20])),
        ("limit", changed(&|manifest, _| manifest["stores"][0]["files"][0]["size"] = (2u64 << 30).into())),
        ("path", changed(&|_, files| files.push(("../stray".into(), Vec::new())))),
        ("path", renamed(1, "../../stray.md")),
        ("path", renamed(1, ".git/config")),
        ("path", renamed(0, "plugin-state.json")),
    ];
    cases.extend([30, bytes.len() / 2, bytes.len() - 1].map(|length| ("damaged", bytes[..length].to_vec())));
    let to = TestHome::empty();
    let session = to.open();
    for (nth, (why, bytes)) in cases.into_iter().enumerate() {
        out.write("bad", bytes);
        let opened = session.open_backup(&out.path("bad"));
        let refusal =
            opened.and_then(|archive| session.import(&archive, Prefixes::default(), &Default::default()));
        let Err(memtend_core::model::Refusal::Invalid { why: said }) = refusal else {
            panic!("case {nth}: {refusal:?}")
        };
        assert_eq!(said.key, format!("invalid-backup-{why}"), "case {nth}");
        to.assert_is(&BTreeMap::new());
    }

    // A manifest does not get to say where a store is.
    out.write("bad", changed(&|manifest, _| manifest["stores"][0]["path"] = json!(to.path(".profile"))));
    let archive = session.open_backup(&out.path("bad")).unwrap();
    let _ = session.import(&archive, Prefixes::default(), &Default::default());
    assert!(!to.path(".profile").exists());
}

/// Every string and number of a manifest.
fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(all) => all.iter_mut().flat_map(leaves).collect(),
        Value::Object(all) => all.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

#[test]
fn no_mangled_archive_panics_or_plans_a_file_outside_a_store() {
    let (from, out, to) = (with_shop(), TestHome::empty(), TestHome::empty());
    from.write(".claude/skills/glaze/SKILL.md", "---\nname: glaze\ndescription: Glazing\n---\n");
    from.write(FACTS, "A fact\n");
    let good = from.open().back_up(&out.path("good"), false, false).unwrap().path;
    let (zipped, files, session) = (std::fs::read(&good).unwrap(), unpacked(&good), to.open());
    let mut tarred = Vec::new();
    flate2::read::GzDecoder::new(&zipped[..]).read_to_end(&mut tarred).unwrap();
    let odd = json!([
        "",
        ".",
        "..",
        "/",
        "a/../..",
        "C:\\x",
        "\\\\host\\x",
        "\u{0}",
        "记",
        ".profile",
        "SKILL.md",
        "MEMORY.md",
        "settings",
        "skills",
        "notes",
        "graph",
        "Hermes",
        "dsh",
        out.path("x"),
        0,
        1,
        -1,
        u64::MAX,
        true,
        false,
        null
    ]);
    let cases = if std::env::var("MEMTEND_STRESS").is_ok_and(|form| form == "full") { 20_000 } else { 300 };
    let (mut rng, mut planned) = (fastrand::Rng::with_seed(7), 0);
    for case in 0..cases {
        let mut scramble = |mut bytes: Vec<u8>| {
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..bytes.len());
                bytes[at] = rng.u8(..);
            }
            bytes
        };
        let bytes = match case % 4 {
            0 => scramble(zipped.clone()),
            1 => {
                let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
                std::io::Write::write_all(&mut zip, &scramble(tarred.clone())).unwrap();
                zip.finish().unwrap()
            }
            _ => {
                let (mut manifest, mut files) = (serde_json::from_slice(&files[0].1).unwrap(), files.clone());
                let mut all = leaves(&mut manifest);
                for _ in 0..rng.usize(1..3) {
                    let at = rng.usize(..all.len());
                    *all[at] = rng.choice(odd.as_array().unwrap()).unwrap().clone();
                }
                files[0].1 = manifest.to_string().into();
                packed(&files)
            }
        };
        out.write("bad", bytes);
        let Ok(archive) = session.open_backup(&out.path("bad")) else { continue };
        let preview = session.preview_import(&archive, Prefixes::default(), &Default::default(), usize::MAX);
        for file in preview.iter().flat_map(|(_, diff)| &diff.files) {
            let inside =
                file.path.strip_prefix(to.path("")).map(|path| path.to_string_lossy().replace('\\', "/"));
            let places =
                [".dsh/", ".claude/projects/", ".claude/agent-memory/", ".hermes/", ".engramory-memory/"];
            assert!(
                inside.is_ok_and(|path| places.iter().any(|it| path.contains(it))),
                "{case}: {:?}",
                file.path
            );
            planned += 1;
        }
    }
    assert!(planned > cases);
    to.assert_is(&BTreeMap::new());
}
