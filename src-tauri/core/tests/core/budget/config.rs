use memtend_core::agents::engramory::config;
use memtend_core::agents::engramory::configure::Configure;
use memtend_core::model::*;

use crate::support::*;

const PATCH: &str = ".dsh/profiles/web/cordis.patch.yml";

fn change(changes: &str) -> Configure {
    let pair =
        |pair: &str| pair.split_once('=').map(|(key, value)| (named(key).unwrap(), value.into())).unwrap();
    Configure { profile: "web".into(), version: None, changes: changes.split(' ').map(pair).collect() }
}

/// Each is a patch, a change, and what the patch becomes.
const CASES: &[(&str, &str, &str)] = &[
    (
        "# mine\n[]\n",
        "maxLines=300 companion=true",
        "# mine\n- id: engramory\n  name: dsh-engramory\n  config:\n    maxLines: 300\n    companion: true\n",
    ),
    (
        "  - id: other # 中文\n    config:\n      run: !!js |\n        f()",
        "language=zh",
        "  - id: other # 中文\n    config:\n      run: !!js |\n        f()\n  - id: engramory\n    name: dsh-engramory\n    config:\n      language: zh\n",
    ),
    (
        "\u{feff}- id: engramory\r\n  config:\r\n    # 上限\r\n    maxLines: 300 # was 250\r\n    maxBytes: 25600\r\n    skill: !!js 'read(''a'')' # mine\r\n",
        "maxLines=320 injectIndex=false",
        "\u{feff}- id: engramory\r\n  config:\r\n    # 上限\r\n    maxLines: 320 # was 250\r\n    skill: !!js 'read(''a'')' # mine\r\n    injectIndex: false\r\n",
    ),
    (
        "- {id: engramory, config: {maxLines: 9, skill: \"技\\\"能\"}}\n",
        "maxLines= indexName=索引.md",
        "- {id: engramory, config: {skill: \"技\\\"能\", indexName: \"索引.md\"}}\n",
    ),
    (
        "[{id: other}] # flow\n",
        "maxLines=9",
        "[{id: other}, {id: engramory, name: dsh-engramory, config: {maxLines: 9}}] # flow\n",
    ),
    (
        "- id: engramory\n  config: {maxLines: 9, skill: !!js f()}\n- id: engramory\n  disabled: false\n- id: engramory\n  name: another\n",
        "maxLines=10",
        "- id: engramory\n  config: {maxLines: 9, skill: !!js f()}\n- id: engramory\n  disabled: false\n  config:\n    maxLines: 10\n    skill: !!js \"f()\"\n- id: engramory\n  name: another\n",
    ),
    (
        "- id: engramory\n  config:\n  disabled: false\n",
        "maxLines=9",
        "- id: engramory\n  disabled: false\n  config:\n    maxLines: 9\n",
    ),
    (
        "# top\n- id: engramory\n  config:\n    # why\n    maxLines: 300\n",
        "maxLines=200",
        "# top\n    # why\n[]\n",
    ),
    (
        "- id: a\n- id: engramory\n  disabled: false\n  config: {maxLines: 9}\n",
        "maxLines=",
        "- id: a\n- id: engramory\n  disabled: false\n",
    ),
    (
        "- id: a\n  config: &c {maxLines: 9}\n- id: engramory\n  config: *c\n",
        "maxLines=10",
        "- id: a\n  config: &c {maxLines: 9}\n- id: engramory\n  config:\n    maxLines: 10\n",
    ),
];

#[test]
fn a_change_touches_only_its_own_lines_and_is_undone_exactly() {
    for (patch, changes, expected) in CASES {
        let home = TestHome::with(&[(PATCH, patch)]);
        let (session, before) = (home.open(), home.snapshot());
        assert_eq!(
            session.apply(&change(changes)).map(|_| home.read(PATCH)).as_deref(),
            Ok(*expected),
            "{patch}"
        );
        session.apply(&UNDO).unwrap();
        home.assert_is(&before);
    }
}

#[test]
fn the_bundles_settings_are_carried_along_and_returned_to() {
    let bundle = ".dsh/profiles/web/node_modules/dsh-engramory";
    let home = TestHome::with(&[(
        ".dsh/profiles/web/package.json",
        r#"{"dsh":{"profile":{"bundles":["dsh-engramory"]}}}"#,
    )]);
    home.write(format!("{bundle}/package.json"), r#"{"dsh":{"bundle":{"patch":"p.yml"}}}"#);
    let row = "{id: engramory, name: dsh-engramory, config: {indexName: MEMORY.md, maxLines: 200, maxBytes: 25600}}";
    home.write(format!("{bundle}/p.yml"), format!("- insert: [{row}]"));
    home.open().apply(&change("maxLines=300 companion=true")).unwrap();
    assert_eq!(
        home.read(PATCH),
        "- id: engramory\n  name: dsh-engramory\n  config:\n    indexName: MEMORY.md\n    maxLines: 300\n    companion: true\n"
    );
    home.open().apply(&change("maxLines=200 companion=false")).unwrap();
    assert_eq!(home.read(PATCH), "[]\n");
}

#[test]
fn what_dsh_would_not_honour_is_refused() {
    let cases = [
        ("- {id: engramory, config: !!js f()}", "language=en", "expression"),
        ("- {id: engramory, config: {maxBytes: !!js f()}}", "maxLines=9", "expression"),
        ("- {id: engramory, config: {language: !!js f()}}", "language=en", "expression"),
        ("- {id: engramory, disabled: true}", "maxLines=9", "plugin-off"),
        ("- {id: engramory, config: &c {maxLines: 9}}\n- {id: a, config: *c}", "maxLines=10", "patch-shape"),
        ("# only a comment", "maxLines=9", "patch"),
        ("[]", "audience=social", "social"),
        ("[]", "maxLines=0", "setting"),
        ("[]", "indexName=a/b.md", "setting"),
        ("[]", "indexPath=~/MEMORY.md", "setting"),
    ];
    let why = |home: &TestHome, changes| match home.open().apply(&change(changes)) {
        Err(Refusal::Invalid { why }) => why.key.replace("invalid-", ""),
        other => format!("{other:?}"),
    };
    for (patch, changes, expected) in cases {
        let home = TestHome::with(&[(PATCH, patch)]);
        assert_eq!((&*why(&home, changes), &*home.read(PATCH)), (expected, patch));
    }
    let home = TestHome::with(&[
        (PATCH, "[]"),
        (".dsh/cordis.patch.yml", "- {id: engramory, config: {maxLines: 9}}"),
    ]);
    assert_eq!(why(&home, "maxLines=10"), "overridden");
}

#[test]
fn settings_are_shown_as_the_plugins_read_them_and_a_stale_change_is_refused() {
    let home = TestHome::with(&[
        (
            PATCH,
            "- {id: engramory, config: {maxLines: '300', maxBytes: 99.9, language: ZH-tw, audience: social, indexPath: !!js f()}}",
        ),
        (".dsh/memories/plugin-state.json", r#"{"reviewEnabled": true}"#),
    ]);
    let session = home.open();
    let shown = config::profiles(&session.snapshot()).remove(0);
    let values = Vec::from_iter(
        shown.engramory.iter().map(|one| if one.unknown { "?".into() } else { one.value.to_string() }),
    );
    assert_eq!(values.join(" "), r#"200 99 "zh" "MEMORY.md" ? true false "private""#);
    assert_eq!((&*shown.evolve[0].key, &shown.evolve[0].value), ("reviewEnabled", &true.into()));

    home.change(PATCH, "99.9", "98");
    let stale = Configure { version: Some(shown.version), ..change("maxLines=9") };
    assert_eq!(session.apply(&stale).unwrap_err(), Refusal::Changed);
}
