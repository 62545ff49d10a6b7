//! The tray's menu and tooltip.

use memtend_core::Words;
use memtend_core::features::overview::tray::{Tray, TrayGauge};
use memtend_core::model::{GaugeState, Phrase, name_of};
use tauri::menu::{Menu, MenuBuilder};
use tauri::{AppHandle, Wry};

use crate::choice::Choice;
use crate::plain;
use crate::route::{Route, Screen};

pub fn build(app: &AppHandle, tray: &Tray, words: &Words) -> tauri::Result<Menu<Wry>> {
    let to_gauge = |gauge: &TrayGauge| Choice::Go(Route { screen: Screen::Budget, item: gauge.item });
    let mut counts = vec![(Choice::Go(Screen::Inbox.into()), waiting(tray))];
    counts.extend(tray.due.map(|count| (Choice::Go(Screen::Todos.into()), due(count))));
    let groups = [
        tray.gauges.iter().map(|gauge| (to_gauge(gauge), gauge_line(gauge))).collect(),
        counts,
        tray.sync.iter().map(|status| (Choice::Go(Screen::Settings.into()), brief(status))).collect(),
        vec![(Choice::Open, Phrase::new("tray-open")), (Choice::Quit, Phrase::new("tray-quit"))],
    ];
    let mut menu = MenuBuilder::new(app);
    for (position, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
        if position > 0 {
            menu = menu.separator();
        }
        for (choice, label) in group {
            menu = menu.text(choice.id()?, plain::menu_label(&words.say(label)));
        }
    }
    menu.build()
}

pub fn tooltip(tray: &Tray, words: &Words) -> String {
    let lines = [
        tray.gauges.first().map(gauge_line),
        Some(waiting(tray)),
        tray.due.filter(|count| *count > 0).map(due),
    ];
    lines
        .iter()
        .flatten()
        .chain(&tray.sync)
        .map(|line| plain::caption(&words.say(line)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn gauge_line(gauge: &TrayGauge) -> Phrase {
    match gauge.state {
        GaugeState::Ok => gauge.label.clone(),
        state => Phrase::new(format!("tray-gauge-{}", name_of(state))).with("gauge", gauge.label.clone()),
    }
}

/// What git says of a failure is too long for a menu.
fn brief(status: &Phrase) -> Phrase {
    if status.args.contains_key("why") { Phrase::new("tray-sync-failed") } else { status.clone() }
}

fn waiting(tray: &Tray) -> Phrase {
    Phrase::new("tray-waiting").with("count", tray.waiting)
}

fn due(count: usize) -> Phrase {
    Phrase::new("tray-due").with("count", count)
}
