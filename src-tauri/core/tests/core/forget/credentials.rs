//! A credential is found whole, and nothing else is taken for one.

use memtend_core::text::credential::{self, Masker};

pub const AWS_ID: &str = concat!("AKIA", "Q3EGRT5WZ7LMN2PX");
pub const AWS_SECRET: &str = concat!("t7Hq2/Vb9LmZx4Rk", "P1sYw8+NcDe3FgJu6AoTi5Bn");

fn secrets(text: &str) -> Vec<&str> {
    credential::find(text).map(|found| found.secret).collect()
}

#[test]
fn the_whole_of_a_secret_is_found() {
    for (text, secret) in [
        ("password: \"@\"", "Tr0ub4dor&3 xK9#mq"),
        ("DB_PASSWORD=\"@\" and more", "k9Xv2;Qm7!zR4,tB8"),
        ("DB_PASSWORD=@", "k9Xv2;Qm7!zR4,tB8"),
        ("DB_PASSWORD='@'", "$k9Xv2\"Qm7!z."),
        (r#"{"password": "@", "user": "ada"}"#, r#"k9Xv2\"Qm7!z"#),
        ("密码：“@”，别外传", "Tr0ub4dor3 xK9"),
        ("Server=db;Password=@;Database=shop", "k9Xv2Qm7zR4"),
        ("https://example.org/feed?token=@&page=2", "k9Xv2Qm7zR4tB8"),
        ("The password is @, she said.", "Tr0ub4dor&3"),
        ("curl -s -u admin:@ https://db.example.org", "Xk9mq2Lp7vR4"),
        ("mysql -h db -uroot -p@ shop", "Xk9mq2Lp7vR4"),
        ("(password: @)", "Tr0ub4dor&3"),
        ("redis://default:@@host", "p@ss9Xk2Lm4Qw"),
        ("smtp://ada%40example.org:@@mail.example.org:587/", "k9#Xv2?Qm7"),
    ] {
        let text = text.replacen('@', secret, 1);
        assert_eq!(secrets(&text), [secret], "{text}");
    }
}

#[test]
fn tokens_are_known_by_their_issuers_prefix() {
    let random = "q7Zk2Lm9Xw4Rt6Yb".repeat(4);
    for prefix in
        ["sk-ant-api03-", "dop_v1_", "shpat_", "glrt-", "hvs.", "SG.", "xapp-1-", "lin_api_", "pplx-"]
    {
        let token = format!("{prefix}{random}");
        assert_eq!(secrets(&format!("Deploy with {token}.")), [&*token]);
        assert_eq!(secrets(&format!("用{token}部署")), [&*token]);
    }
}

#[test]
fn a_private_key_is_one_secret_from_its_first_line_to_its_last() {
    let data = "q7Zk2Lm9Xw4Rt6Yb".repeat(4);
    let label = "RSA PRIVATE KEY-----";
    let key = format!("-----BEGIN {label}\nProc-Type: 4,ENCRYPTED\n\n{data}\nAb3=\n-----END {label}");
    assert_eq!(secrets(&format!("Use\n{key}\nto log in")), [&*key]);
    let cut = format!("-----BEGIN {label}\n{data}");
    assert_eq!(secrets(&format!("{cut}\nand so on")), [&*cut]);
    assert_eq!(secrets(&format!("The file starts with -----BEGIN {label} and is ignored")), [""; 0]);
}

#[test]
fn the_secret_beside_an_aws_id_is_found_with_it() {
    for between in [" ", ":", "/", " / ", ",", " and then\n", "\naws_secret_access_key = "] {
        let text = format!("Use {AWS_ID}{between}{AWS_SECRET} for backups.");
        assert_eq!(secrets(&text), [AWS_ID, AWS_SECRET], "{text}");
        assert_eq!(credential::find(&text).next().unwrap().partner, Some(AWS_SECRET));
    }
}

#[test]
fn code_placeholders_and_shortened_values_are_no_secrets() {
    for text in [
        "token = make_ticket(hours=12)",
        "token: `issue_token(user2, ttl=60)`",
        "password = getpass.getpass(prompt2)",
        "ADMIN_PASSWORD=ChangeMe_Now#1",
        "token: 0x456...",
        "curl -u admin:$ADMIN_PASSWORD localhost; docker run -u 1000:1000 -p3306:3306 mysql -p shop2024",
        "token: \"0x4567abcd9f...\"",
        "secret: 3fa9c1d2e5…",
        "password: \"${DB_PASSWORD_2}\"",
        "PASSWORD=\"$(pass show db2/admin1234)\"",
        "http://localhost:3000?email=ada2@example.org",
        "sk-xxxxxxxxxxxxxxxxxxxxxxxx",
        "The task-runner-2024-migration-plan is done",
    ] {
        assert_eq!(secrets(text), [""; 0], "{text}");
    }
}

#[test]
fn a_secret_is_masked_where_it_is_repeated_or_cut_off() {
    let text = "password: Tr0ub4dor&3xK9, so type Tr0ub4dor&3xK9";
    assert_eq!(credential::mask(text), "password: Tr••••••, so type Tr••••••");
    assert_eq!(Masker::of([text]).mask("so type Tr0ub4do…"), "so type T••••••…");
}
