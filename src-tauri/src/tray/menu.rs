//! The tray's menu and tooltip.

use memtend_core::Words;
use memtend_core::model::{GaugeState, Phrase, name_of};
use memtend_core::view::tray::{Tray, TrayGauge};
use serde::{Deserialize, Serialize};
use tauri::menu::{Menu, MenuBuilder, MenuId};
use tauri::{AppHandle, Wry};

use crate::route::{Route, Screen};
use crate::{plain, window};

/// What an entry does. Its JSON is the entry's id, so a click on a menu since replaced still means the same.
#[derive(Serialize, Deserialize)]
enum Choice {
    Go(Route),
    Open,
    Quit,
}

pub fn build(app: &AppHandle, tray: &Tray, words: &Words) -> tauri::Result<Menu<Wry>> {
    let to_gauge = |gauge: &TrayGauge| Choice::Go(Route { screen: Screen::Budget, item: gauge.item });
    let groups = [
        tray.gauges.iter().map(|gauge| (to_gauge(gauge), gauge_line(gauge))).collect(),
        vec![
            (Choice::Go(Screen::Inbox.into()), waiting(tray)),
            (Choice::Go(Screen::Todos.into()), due(tray)),
        ],
        vec![(Choice::Open, Phrase::new("tray-open")), (Choice::Quit, Phrase::new("tray-quit"))],
    ];
    let mut menu = MenuBuilder::new(app);
    for (position, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
        if position > 0 {
            menu = menu.separator();
        }
        for (choice, label) in group {
            menu = menu.text(serde_json::to_string(choice)?, plain::menu_label(&words.say(label)));
        }
    }
    menu.build()
}

pub fn choose(app: &AppHandle, id: &MenuId) {
    match serde_json::from_str(id.as_ref()) {
        Ok(Choice::Go(route)) => window::show(app, Some(route)),
        Ok(Choice::Open) => window::show(app, None),
        Ok(Choice::Quit) => window::quit(app),
        // An entry of the macOS menu bar, which the system handles.
        Err(_) => {}
    }
}

pub fn tooltip(tray: &Tray, words: &Words) -> String {
    let lines = [tray.gauges.first().map(gauge_line), Some(waiting(tray)), (tray.due > 0).then(|| due(tray))];
    lines.iter().flatten().map(|line| plain::caption(&words.say(line))).collect::<Vec<_>>().join("\n")
}

fn gauge_line(gauge: &TrayGauge) -> Phrase {
    match gauge.state {
        GaugeState::Ok => gauge.label.clone(),
        state => Phrase::new(format!("tray-gauge-{}", name_of(state))).with("gauge", gauge.label.clone()),
    }
}

fn waiting(tray: &Tray) -> Phrase {
    Phrase::new("tray-waiting").with("count", tray.waiting)
}

fn due(tray: &Tray) -> Phrase {
    Phrase::new("tray-due").with("count", tray.due)
}
