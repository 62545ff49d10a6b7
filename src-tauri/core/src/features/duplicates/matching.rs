//! Finding the items that say the same, without comparing each with every other.
//!
//! Terms weigh more the fewer texts have them. Each text is looked up, and only the few that come up most are
//! compared in full. Being alike only makes two texts candidates: [`Claim`] decides whether they agree.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::model::{Item, Kind};
use crate::text::agreement::Claim;
use crate::text::lookup::Table;
use crate::text::terms::{self, Term, Terms};

/// The least share of their weight that two texts must have in common.
const LEAST: f32 = 0.48;
/// Texts assumed besides the real ones, so that a small home's counts are not taken too seriously.
const PRIOR: f32 = 1000.0;
/// How many entries of the lookup table one text may go through.
const BUDGET: usize = 400;
/// How many of the texts that come up are compared in full.
const CANDIDATES: usize = 6;
/// How many groups an item is compared with while a cluster is split.
const GATHERED: usize = 256;
/// How many of those that are like it an item is tried in, and how many wordings one group may have.
const TRIED: usize = 32;
/// A part of a note with fewer words says too little to be the same as anything.
const FEWEST_WORDS: f32 = 3.0;

#[derive(Clone, Debug)]
pub struct Group<'a> {
    /// In the order that they were given. Every other is like the first, and no two disagree.
    pub items: Vec<&'a Item>,
    /// From 0 to 100: how like the first the least alike is.
    pub percent: u8,
    /// Only the search model finds them alike, and it can miss one changed word.
    pub by_meaning: bool,
}

/// An item's texts: all of it, and then the parts of a note that a fact could say just as well.
fn faces(item: &Item) -> Vec<Terms> {
    if item.kind != Kind::Note {
        return vec![Terms::of(&item.text)];
    }
    let description = item.description().unwrap_or("");
    let opening = item.text.split("\n\n").find(|part| !part.starts_with('#')).unwrap_or("");
    let is_enough = |it: &Terms| it.all.iter().copied().map(terms::share).sum::<f32>() >= FEWEST_WORDS;
    let whole = Terms::of(&format!("{description}\n{}", item.text));
    [whole].into_iter().chain([opening, description].map(Terms::of).into_iter().filter(is_enough)).collect()
}

struct Text {
    /// Sorted by term.
    terms: Vec<(Term, f32)>,
    weight: f32,
}

impl Text {
    fn likeness(&self, other: &Self) -> f32 {
        let (mut a, mut b, mut shared, mut shared_numbers) = (0, 0, 0.0, 0);
        while let (Some(&(x, weight)), Some(&(y, _))) = (self.terms.get(a), other.terms.get(b)) {
            if x == y {
                shared += weight;
                shared_numbers += usize::from(terms::is_number(x));
            }
            a += usize::from(x <= y);
            b += usize::from(y <= x);
        }
        let likeness = 2.0 * shared / (self.weight + other.weight).max(f32::EPSILON);
        // "Port 5432" and "port 5433" cannot agree, and thousands of such texts would otherwise make one cluster.
        let has_own_number = |text: &Self| {
            text.terms.iter().filter(|(term, _)| terms::is_number(*term)).count() > shared_numbers
        };
        if likeness > LEAST / 2.0 && has_own_number(self) && has_own_number(other) { 0.0 } else { likeness }
    }
}

/// Items whose terms are the same. They are compared with the others once.
struct Class {
    members: Vec<usize>,
    is_note: bool,
    /// The whole text first.
    texts: Vec<Text>,
}

impl Class {
    fn likeness(&self, other: &Self) -> f32 {
        let pairs = self.texts.iter().flat_map(|a| other.texts.iter().map(move |b| a.likeness(b)));
        let best = pairs.fold(0.0, f32::max);
        // Two notes may open alike and go on to different things.
        match self.is_note && other.is_note {
            true => (best + 2.0 * self.texts[0].likeness(&other.texts[0])) / 3.0,
            false => best,
        }
    }
}

fn classify(items: &[&Item]) -> (Vec<Class>, Table) {
    let faces: Vec<Vec<Terms>> = items.par_iter().map(|item| faces(item)).collect();
    let (mut places, mut members) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (nth, own) in faces.iter().enumerate().filter(|(_, own)| !own[0].all.is_empty()) {
        let class = *places.entry(&own[0]).or_insert(members.len());
        members.resize(members.len().max(class + 1), Vec::new());
        members[class].push(nth);
    }
    let table = Table::new(&members.iter().map(|own| &faces[own[0]][0].all[..]).collect::<Vec<_>>());
    let texts = members.len() as f32 + PRIOR;
    let weigh = |face: &Terms| {
        let rarity = |term| (texts / (table.holders(term).len() as f32 + 4.0)).ln();
        let terms: Vec<_> = face.all.iter().map(|&term| (term, terms::share(term) * rarity(term))).collect();
        Text { weight: terms.iter().map(|(_, weight)| weight).sum(), terms }
    };
    let class = |members: Vec<usize>| Class {
        is_note: items[members[0]].kind == Kind::Note,
        texts: faces[members[0]].iter().map(weigh).collect(),
        members,
    };
    (members.into_par_iter().map(class).collect(), table)
}

/// The classes that likeness links to each other, however indirectly, each cluster in order.
fn clusters(classes: &[Class], table: &Table) -> Vec<Vec<usize>> {
    let alike = |scores: &mut Vec<f32>, (own, class): (usize, &Class)| {
        let mut met = table.look_up(&class.texts[0].terms, Some(own as u32), BUDGET, scores);
        met.texts.retain(|(shared, _)| *shared >= met.probed * LEAST / 2.0);
        let mut others = met.best(CANDIDATES);
        others.retain(|&other| class.likeness(&classes[other as usize]) >= LEAST);
        others
    };
    let links: Vec<Vec<u32>> =
        classes.par_iter().enumerate().map_init(|| vec![0.0; classes.len()], alike).collect();
    let mut parents: Vec<usize> = (0..classes.len()).collect();
    let root = |parents: &mut Vec<usize>, mut at: usize| {
        while parents[at] != at {
            (parents[at], at) = (parents[parents[at]], parents[at]);
        }
        at
    };
    for (own, others) in links.iter().enumerate() {
        for &other in others {
            let (a, b) = (root(&mut parents, own), root(&mut parents, other as usize));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut clusters = vec![Vec::new(); classes.len()];
    (0..classes.len()).for_each(|class| clusters[root(&mut parents, class)].push(class));
    clusters
}

/// A group in the making.
struct Gathering<'a> {
    class: &'a Class,
    members: Vec<usize>,
    /// What each of its different texts says.
    claims: Vec<Claim>,
    least_likeness: f32,
}

/// Splits a cluster into groups. A chain of rewordings can wander off its subject, so a group takes only what is like
/// its first item and agrees with all the others.
fn gather<'a>(cluster: &[usize], classes: &'a [Class], items: &[&Item]) -> Vec<Gathering<'a>> {
    let mut groups: Vec<Gathering> = Vec::new();
    let mut group_of_text = HashMap::<(&str, &str), usize>::new();
    for class in cluster.iter().map(|&class| &classes[class]) {
        let recent = groups.len().saturating_sub(GATHERED)..groups.len();
        let mut alike: Vec<(usize, f32)> = recent.map(|at| (at, groups[at].class.likeness(class))).collect();
        alike.retain(|(_, likeness)| *likeness >= LEAST);
        for &member in &class.members {
            let text = (&*items[member].text, items[member].description().unwrap_or(""));
            if let Some(&at) = group_of_text.get(&text) {
                groups[at].members.push(member);
                continue;
            }
            let claim = Claim::of(text.0, text.1);
            let agrees = |at: usize| {
                let claims = &groups[at].claims;
                claims.len() < TRIED && claims.iter().all(|other| other.agrees_with(&claim))
            };
            let (at, likeness) = match alike.iter().rev().take(TRIED).find(|(at, _)| agrees(*at)) {
                Some(&found) => found,
                None => {
                    alike.push((groups.len(), 1.0));
                    groups.push(Gathering {
                        class,
                        members: Vec::new(),
                        claims: Vec::new(),
                        least_likeness: 1.0,
                    });
                    (groups.len() - 1, 1.0)
                }
            };
            let group = &mut groups[at];
            group.members.push(member);
            group.claims.push(claim);
            group.least_likeness = group.least_likeness.min(likeness);
            group_of_text.insert(text, at);
        }
    }
    groups
}

/// The groups of items that say the same. No item is in two, and earlier items head their groups.
pub fn groups<'a>(items: &[&'a Item]) -> Vec<Group<'a>> {
    let (classes, table) = classify(items);
    let mut clusters = clusters(&classes, &table);
    clusters.retain(|cluster| cluster.iter().map(|&class| classes[class].members.len()).sum::<usize>() > 1);
    let gathered = clusters.par_iter().flat_map_iter(|cluster| gather(cluster, &classes, items));
    let group = |Gathering { mut members, least_likeness, .. }| {
        members.sort_unstable();
        let items = members.into_iter().map(|nth| items[nth]).collect();
        Group { items, percent: (least_likeness * 100.0).round() as u8, by_meaning: false }
    };
    gathered.filter(|gathering| gathering.members.len() > 1).map(group).collect()
}
