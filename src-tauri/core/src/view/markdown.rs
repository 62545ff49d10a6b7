//! Memory as HTML. Models write it after reading the web, so it is hostile until shown otherwise:
//! raw HTML stays text, no image loads, and no link has an `href`.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd, html};

use crate::catalog::Catalog;
use crate::disk::{self, launch};
use crate::format::{frontmatter, links};
use crate::model::{Gauge, Item, Kind};
use crate::owner::notes::is_called;
use crate::text::{invisible, splice};

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    html::push_html(&mut safe, [Event::Text(text.into())].into_iter());
    safe.replace('"', "&quot;")
}

/// The item that a link in `item` leads to.
pub fn follow<'a>(catalog: &'a Catalog, item: &Item, target: &str, is_wikilink: bool) -> Option<&'a Item> {
    let target = target.split(['#', '?']).next()?;
    let store = catalog.store(item.store).ok().filter(|store| store.role.kind() == Kind::Note)?;
    if is_wikilink {
        let name = links::stem(target.trim());
        let notes = || catalog.items(store.id).filter(|note| note.kind == Kind::Note);
        let called = notes().filter(|note| is_called(note, name));
        return called
            .min_by_key(|note| (note.archived, links::stem(disk::name(&note.path)) != name))
            .filter(|note| item.archived || !note.archived);
    }
    let links::Resolved::Inside(path) = links::resolve(&disk::relative(&item.path, &store.path), target)
    else {
        return None;
    };
    catalog.reading(store.id, &store.path.join(path))?.items.first()
}

/// Text that reads the same in any Markdown viewer as here: raw HTML stays text, and no image loads.
pub fn defused(text: &str) -> String {
    let mut edits = Vec::new();
    for (event, range) in Parser::new(text).into_offset_iter() {
        let signs = match event {
            Event::Html(_) | Event::InlineHtml(_) => "<",
            Event::Start(Tag::Image { .. }) => "![",
            _ => continue,
        };
        let found = text[range.clone()].match_indices(signs).map(|(at, _)| range.start + at);
        edits.extend(found.map(|at| (at..at + 1, if signs == "<" { "&lt;" } else { "\\!" }.to_owned())));
    }
    edits.dedup();
    splice(text, edits)
}

pub fn render(catalog: &Catalog, item: &Item, gauges: &[Gauge]) -> String {
    let body = if item.kind == Kind::Skill {
        frontmatter::parse(&item.text).map_or(0, |front| front.body)
    } else {
        0
    };
    let text = match item.kind {
        Kind::Entity => item.text.lines().map(|observation| format!("- {observation}\n")).collect(),
        Kind::Log => super::row::body(item).0.to_owned(),
        _ => item.text[body..].to_owned(),
    };
    let cut = |gauge: &'_ Gauge| {
        Some((
            text.split_inclusive('\n').take(gauge.cut_at? - 1).map(str::len).sum::<usize>(),
            gauge.reader.clone(),
        ))
    };
    let mut cuts: Vec<(usize, String)> = gauges.iter().filter_map(cut).collect();
    let here =
        catalog.store(item.store).map(|store| disk::relative(&item.path, &store.path)).unwrap_or_default();
    let is_no_note = |target: &str| match links::resolve(&here, target.split(['#', '?']).next().unwrap_or(""))
    {
        links::Resolved::Inside(path) => !links::is_markdown(&path),
        _ => true,
    };
    let anchor = |target: &str, is_wikilink: bool| match follow(catalog, item, target, is_wikilink) {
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
