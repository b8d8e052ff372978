//! Asks the accessibility bus which events its clients listen for, which says what they can speak.

use std::sync::mpsc;
use std::time::Duration;

use futures_lite::{StreamExt, future};
use zbus::connection::Builder;
use zbus::{Connection, Proxy};

/// How long a game waits for the first answer. A later one is still taken.
const PATIENCE: Duration = Duration::from_millis(500);
/// A reader takes back all of its listeners and adds them again whenever it changes its script.
const SETTLING: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListenedFor {
    Announcements,
    DescriptionsOnly,
    Neither,
}

/// Reports what is listened for, now and at each change, for as long as `report` returns true.
pub(crate) fn watch(mut report: impl FnMut(ListenedFor) -> bool + Send + 'static) {
    let (answered, first_answer) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let followed = future::block_on(follow(|listening| {
            let goes_on = report(listening);
            _ = answered.try_send(());
            goes_on
        }));
        if let Err(error) = followed {
            log::debug!("the accessibility bus does not say who listens: {error}");
        }
    });
    _ = first_answer.recv_timeout(PATIENCE);
}

async fn follow(mut report: impl FnMut(ListenedFor) -> bool) -> zbus::Result<()> {
    let bus = Builder::address(&*bus_address().await?)?.build().await?;
    let name = "org.a11y.atspi.Registry";
    let registry = Proxy::new(&bus, name, "/org/a11y/atspi/registry", name).await?;
    let mut has_heard_a_reader = false;
    loop {
        let mut changes = registry.receive_signal("EventListenerRegistered").await?;
        let events: Vec<(String, String)> = registry.call("GetRegisteredEvents", &()).await?;
        let listening = classify(&events);
        // A reader that has gone quiet is between two scripts, or will be the same one when it is back.
        let is_news = listening != ListenedFor::Neither || !has_heard_a_reader;
        has_heard_a_reader |= listening != ListenedFor::Neither;
        if (is_news && !report(listening)) || changes.next().await.is_none() {
            return Ok(());
        }
        drop(changes);
        std::thread::sleep(SETTLING);
    }
}

async fn bus_address() -> zbus::Result<String> {
    if let Ok(address) = std::env::var("AT_SPI_BUS_ADDRESS") {
        return Ok(address);
    }
    let session = Connection::session().await?;
    let launcher = Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus").await?;
    launcher.call("GetAddress", &()).await
}

/// `events` has each client with an event that it listens for, such as `Object:PropertyChange:AccessibleName`.
fn classify(events: &[(String, String)]) -> ListenedFor {
    let clients_of = |wanted: &str| -> Vec<&String> {
        let listeners = events.iter().filter(|(_, event)| event.trim_end_matches(':') == wanted);
        listeners.map(|(client, _)| client).collect()
    };
    // A screen reader always listens for descriptions. Another tool that listens for announcements changes nothing.
    let readers = clients_of("Object:PropertyChange:AccessibleDescription");
    let announced = clients_of("Object:Announcement");
    if readers.is_empty() {
        ListenedFor::Neither
    } else if readers.iter().any(|reader| announced.contains(reader)) {
        ListenedFor::Announcements
    } else {
        ListenedFor::DescriptionsOnly
    }
}
