//! Memory as HTML. Models write it after reading the web, so it is hostile until shown otherwise:
//! raw HTML stays text, no image loads, and no link has an `href`.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd, html};

use crate::disk::{self, launch};
use crate::engine::catalog::Catalog;
use crate::model::{Gauge, Item, Kind};
use crate::stores::notes::names::slug_of;
use crate::text::{fold, frontmatter, invisible, links, splice};

/// Text that still opens something after this many rounds of defusing has every such sign spelled out.
const PASSES: usize = 4;

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    html::push_html(&mut safe, [Event::Text(invisible::reveal(text).into())].into_iter());
    safe.replace('"', "&quot;")
}

/// Where the links of one item lead.
struct Links<'a> {
    catalog: &'a Catalog,
    item: &'a Item,
    /// The store's notes by each name that a wikilink may call them, folded. An index has hundreds of links.
    names: OnceCell<HashMap<String, Vec<&'a Item>>>,
}

impl<'a> Links<'a> {
    fn names(&self) -> &HashMap<String, Vec<&'a Item>> {
        self.names.get_or_init(|| {
            let mut names = HashMap::<_, Vec<_>>::new();
            for note in self.catalog.items(self.item.store).filter(|note| note.kind == Kind::Note) {
                for name in [slug_of(&note.path), &note.title] {
                    names.entry(fold(name)).or_default().push(note);
                }
            }
            names
        })
    }

    fn follow(&self, target: &str, is_wikilink: bool) -> Option<&'a Item> {
        let target = target.split(['#', '?']).next()?;
        let store =
            self.catalog.store(self.item.store).ok().filter(|store| store.role.kind() == Kind::Note)?;
        let called = |name: &str| self.names().get(&fold(name)).into_iter().flatten().copied();
        if is_wikilink {
            let name = links::stem(target.trim());
            return called(name)
                .min_by_key(|note| (note.archived, slug_of(&note.path) != name))
                .filter(|note| self.item.archived || !note.archived);
        }
        let here = disk::relative(&self.item.path, &store.path);
        let links::Resolved::Inside(path) = links::resolve(&here, target) else { return None };
        let file = store.path.join(&path);
        match self.catalog.reading(store.id, &file) {
            Some(reading) => reading.items.first(),
            // The link and the file's name may spell an accent differently.
            None if path.is_ascii() => None,
            None => called(slug_of(&file))
                .find(|note| links::leads_to(&here, target, &disk::relative(&note.path, &store.path))),
        }
    }
}

/// Where `text` opens raw HTML, an image or a link that runs something, read with and without tables.
fn live_signs(text: &str) -> BTreeSet<usize> {
    let mut signs = BTreeSet::new();
    for options in [Options::empty(), Options::ENABLE_TABLES] {
        for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
            match event {
                Event::Html(_) | Event::InlineHtml(_) => {
                    signs.extend(text[range.clone()].match_indices('<').map(|(at, _)| range.start + at))
                }
                Event::Start(Tag::Image { .. }) => {
                    signs.insert(range.start);
                }
                Event::Start(Tag::Link { dest_url, .. })
                    if dest_url.split('/').next().is_some_and(|start| start.contains(':'))
                        && !launch::is_web_link(&dest_url) =>
                {
                    signs.insert(range.start);
                }
                _ => {}
            }
        }
    }
    signs
}

/// Text that reads the same in any Markdown viewer as here: raw HTML stays text, and no image loads.
pub fn defused(text: &str) -> String {
    let spelled = |sign: &str| sign.replace('<', "&lt;").replace('!', "&#33;").replace('[', "&#91;");
    let mut text = text.to_owned();
    // What was inside a block of HTML is Markdown once that is text, and may open something in turn.
    for _ in 0..PASSES {
        let edit = |at: usize| match text.get(at..=at)? {
            "!" => Some((at..at + 1, "\\!".into())),
            sign => Some((at..at + 1, spelled(sign))),
        };
        let edits: Vec<_> = live_signs(&text).into_iter().filter_map(edit).collect();
        if edits.is_empty() {
            return text;
        }
        text = splice(&text, edits);
    }
    spelled(&text)
}

pub fn render(catalog: &Catalog, item: &Item, gauges: &[Gauge]) -> String {
    let text = match item.kind {
        Kind::Entity => item.text.lines().map(|observation| format!("- {observation}\n")).collect(),
        Kind::Log | Kind::Document => super::row::body(item).0.to_owned(),
        Kind::Skill => {
            let body = frontmatter::parse(&item.text).map_or(0, |front| front.body);
            item.text[body..].to_owned()
        }
        _ => item.text.clone(),
    };
    // For each reader that cuts the text short: the byte at which it stops, and its name.
    let mut cuts: Vec<(usize, String)> = Vec::new();
    for gauge in gauges {
        // A gauge counts the lines of the file, which are the item's only if it is the whole file.
        if let Some(line) = gauge.cut_at.filter(|_| item.kind.is_file()) {
            let at = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            cuts.push((at, gauge.reader.clone()));
        }
    }
    let here =
        catalog.store(item.store).map(|store| disk::relative(&item.path, &store.path)).unwrap_or_default();
    let is_no_note = |target: &str| match links::resolve(&here, target.split(['#', '?']).next().unwrap_or(""))
    {
        links::Resolved::Inside(path) => !links::is_markdown(&path),
        _ => true,
    };
    let links = Links { catalog, item, names: OnceCell::new() };
    let anchor = |target: &str, is_wikilink: bool| match links.follow(target, is_wikilink) {
        Some(other) => format!(r#"<a data-item="{}" role="link" tabindex="0">"#, other.id),
        None if launch::is_web_link(target) => {
            format!(r#"<a data-url="{0}" title="{0}" role="link" tabindex="0">"#, escaped(target))
        }
        None if !is_wikilink && is_no_note(target) => {
            format!(r#"<a class="outside" title="{}">"#, escaped(target))
        }
        None => format!(r#"<a class="dead" title="{}">"#, escaped(target)),
    };
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_WIKILINKS;
    let mut events = Vec::new();
    for (event, range) in Parser::new_ext(&text, options).into_offset_iter() {
        if !matches!(event, Event::End(_)) {
            let reached = cuts.extract_if(.., |(at, _)| *at <= range.start);
            events.extend(reached.map(|(_, reader)| {
                Event::Html(format!(r#"<hr class="cut" data-reader="{}">"#, escaped(&reader)).into())
            }));
        }
        events.push(match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                Event::Text(invisible::reveal(&text).into())
            }
            Event::Code(text) => Event::Code(invisible::reveal(&text).into()),
            // The word after a fence would become a class of the page's own.
            Event::Start(Tag::CodeBlock(_)) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
            Event::Start(Tag::HtmlBlock) => Event::Html("<pre>".into()),
            Event::End(TagEnd::HtmlBlock) => Event::Html("</pre>".into()),
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                Event::Html(
                    anchor(&format!("{scheme}{dest_url}"), matches!(link_type, LinkType::WikiLink { .. }))
                        .into(),
                )
            }
            Event::End(TagEnd::Link | TagEnd::Image) => Event::Html("</a>".into()),
            // Entries are written line by line, and read so.
            Event::SoftBreak if !item.kind.is_file() || item.kind == Kind::Index => Event::HardBreak,
            other => other,
        });
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    page
}
